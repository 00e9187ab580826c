// Finds a function's deck by watching what a few calls of it do.
#pragma once

#include <optional>
#include <vector>

#include "languages/c/interpreter/deck/call_graph.hpp"
#include "languages/c/interpreter/deck/staging.hpp"

namespace shuffleproof::c {

inline constexpr int plays_per_trial = 6;

// Whether it is an array of more numbers than a card is likely to have.
bool is_long_row(const Type& type);

// How much a sequence looks like the deck, with the weightiest sign first. Whether it comes out well shuffled is no
// such sign, or an array of indices would be judged in place of a deck that the code ruins.
struct Likeness {
  bool has_changed = false;
  bool is_mostly_different = false;
  bool is_result = false;
  bool is_not_global = false;
  auto operator<=>(const Likeness&) const = default;
};

struct Finding {
  Staging staging;
  Staged staged;
  Trial trial;
  std::vector<std::size_t> best;  // the sequences that look most like the deck
  Likeness likeness;
  bool is_shuffled = false;  // each call that ended left the first of them with the same cards, in more than one order

  // Whether the length of a sequence is only how far the calls were seen to reach.
  bool is_guessed(std::size_t sequence) const;
};

// Whether the deck outlives the call, or the shuffle is only part of the function.
enum class Scope { call, inside };

class DeckFinder {
 public:
  DeckFinder(Unit& unit, CallGraph& calls, Function& function);

  // None if the function can reach no sequence that could be its deck.
  std::optional<Finding> find();
  std::optional<Finding> find_with(const Staging& staging, Scope scope);

  Function& function() const { return function_; }
  const Entry& entry() const { return entry_; }

 private:
  bool is_wanted(const Sequence& sequence) const;
  void add_rivals(Finding& finding);
  void read_element_sizes();
  std::optional<Finding> best_finding(Scope scope);
  void choose(Finding& finding, Scope scope) const;

  Unit& unit_;
  CallGraph& calls_;
  Function& function_;
  Entry entry_;
  Setting base_;
};

}  // namespace shuffleproof::c
