// The machine of a C or C++ shuffle at one size. All that a verdict rests on is checked here, from the record alone.
#pragma once

#include <array>
#include <memory>
#include <optional>

#include "languages/c/interpreter/explore/call_machine.hpp"
#include "languages/c/interpreter/explore/second_call.hpp"

namespace shuffleproof::c {

// Both calls may throw Undecided, or WrongGuess as Machine does.
class SizedMachine {
 public:
  SizedMachine(CallBuilder& builder, const CallRecord& record, std::uint32_t cards, SeedCheck seeds, Mode mode,
               std::optional<Problem> doubt)
      : builder_(builder), record_(record), cards_(cards), seeds_(seeds), mode_(mode), doubt_(std::move(doubt)) {}

  Expansion start();
  Expansion resume(StateId id);

  // Each needs a machine of its own, and gives none if the call is of another kind.
  std::optional<Graph> reduced_graph();
  std::optional<KeySort> key_sort();

 private:
  void set_up();
  void or_doubt(const std::function<void()>& check);
  void attach_observers();
  [[noreturn]] void change_guess_of_observers();
  void check_size() const;
  void check_count() const;
  void check_stated_counts() const;
  void try_second_call();
  void prepare_calls();
  Expansion start_call(CallMachine& machine, bool is_later);
  Expansion start_calls();
  Expansion in_step(const std::function<Expansion(CallMachine&, bool is_later)>& step);
  [[noreturn]] void refuse(const std::string& cause, const std::string& remedy) const;

  CallBuilder& builder_;
  const CallRecord& record_;
  std::uint32_t cards_;
  SeedCheck seeds_;
  Mode mode_;
  std::optional<Problem> doubt_;  // on the deck. Draws that repeat are a fault even so, but nothing else can be said.
  std::array<std::unique_ptr<Observer>, 2> observers_;  // of the first call, and of a later one

  Notes notes_;
  std::optional<Fault> fault_;  // one that has been met outside the graph: on the way, or in a second call
  std::optional<PreparedCall> call_;
  CardOrigin origin_;
  SeedRules rules_;
  Handling handling_ = Handling::unseen;
  std::optional<std::uint32_t> seen_card_;
  std::optional<CallMachine> first_;

  std::optional<LaterCalls> later_calls_;  // none if the call is made only once
  std::optional<CallMachine> later_;
  std::optional<State> later_entry_;
  bool has_sought_second_call_ = false;
  std::optional<SecondCall> second_call_;
  std::optional<State> endless_entry_;  // of a second call that was not seen to end
};

}  // namespace shuffleproof::c
