// Says what one real run shows about all the states of a pattern. See redraws.hpp.
#pragma once

#include <optional>
#include <vector>

#include "enumerate/reductions/items.hpp"
#include "enumerate/reductions/pattern.hpp"

namespace shuffleproof::redraws {

// What a run does from every state of the pattern in which its item, if it has one, is free or taken alike.
struct Effect {
  std::optional<int> item;
  bool is_free = false;          // the item was, and so the run takes it
  bool depends_on_turn = false;  // then it holds only of states in which the item was taken in the same turn
  Pattern changes;               // unless the run ends the program
};

// It remembers what taking each item does, and what the result is made of, as every run must agree on those.
class RunReader {
 public:
  RunReader(Items items, int cards);

  // Each of these throws NotReducible if the state or the run does not fit the argument.
  Pattern first_pattern(const WatchedState& first) const;
  // `before` fits the pattern, and has taken the items of `history`.
  Effect read(const Pattern& pattern, const WatchedState& before, const History& history, const WatchedRun& run);

  int result_size() const { return static_cast<int>(result_.value().size()); }

 private:
  class Reading;

  // Where a run has read a card. The same card in the real state can be different cards in others.
  enum class Seen : std::uint8_t { not_at_all, in_item, elsewhere, in_both };

  Items items_;
  int cards_;
  std::vector<std::optional<std::vector<Fact>>> taking_;  // for each item, how its cells change
  std::vector<Slot> dealt_;                               // in each turn, where the items are places
  std::optional<std::vector<int>> result_;                // for each position, a turn; or a place, if the items are

  // For the run that is being read. They are kept here, as most runs are far too short to pay for new ones.
  std::vector<std::uint8_t> is_written_;  // for each fact
  std::vector<Seen> seen_;                // for each card
  std::vector<CellName> changed_;
};

// The state after a run that does not end the program, with all its cells.
WatchedState state_after(const WatchedState& before, const WatchedRun& run);

}  // namespace shuffleproof::redraws
