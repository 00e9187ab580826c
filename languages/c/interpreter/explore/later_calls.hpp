// The graph is that of the first call. This shows that later calls are like it, or finds out why they may not be.
//
// The first call's writes to lasting memory are collected. A later call is then explored in step with it, from a state
// in which those bytes are not known. If it gets by without them, every call is alike. It may need a word only if every
// call leaves the same value there: the one that it found, or a constant, as in `is_seeded = 1`.
#pragma once

#include <optional>

#include "languages/c/interpreter/call/trial.hpp"

namespace shuffleproof::c {

class LaterCalls {
 public:
  LaterCalls(Unit& unit, const PreparedCall& call, const std::optional<SeedRules>& rules);

  LastingMemory lasting;

  // The entry of a later call; none if a call leaves nothing behind, or if there is a doubt.
  std::optional<State> later_entry();

  // Comes at the end of each path, of the first call and of a later one.
  void check_end(Memory& memory);

  // Why a later call may be unlike the first, if that is known by now.
  const std::optional<Problem>& doubt() const { return doubt_; }
  void doubt_difference();
  void doubt_second_call();

  // Whether a call leaves a generator behind of which it has drawn from a copy.
  bool leaves_generator() const { return leaves_generator_; }

 private:
  struct KeptWord {
    LastingMemory::Word word;
    std::vector<Cell> cells;
  };

  void doubt_word(const LastingMemory::Word& word);
  void exempt_deck(Memory& memory, const Sequence& sequence);
  void exempt_owned(Memory& memory, Address owner, const std::vector<Field>& fields);

  const PreparedCall& call_;
  Context context_;
  std::optional<State> after_;  // a trial run of the first call
  std::vector<KeptWord> kept_;
  std::optional<Problem> doubt_;
  bool leaves_generator_ = false;
};

}  // namespace shuffleproof::c
