// What a front end provides for the reduction in redraws.hpp: a machine that shows its states cell by cell, and says
// which cells each run reads and writes. Its cards keep their numbers, and it merges no states.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "enumerate/graph/machine.hpp"

namespace shuffleproof {

// A variable, an element, a byte, or one key of a set. A cell must keep its name for as long as it lives.
using CellName = std::uint64_t;

struct NamedCell {
  CellName name = 0;
  std::uint64_t bits = 0;    // equal only for equal contents; beside a card, they say which part of it this is
  std::optional<Slot> card;  // by the position in which it started. A number may be taken for a card, once for each.
  bool operator==(const NamedCell&) const = default;
};

// A state at a draw. If two have the same `control`, a run from one is also a run from the other, provided that they
// agree on each cell that it reads. Which card is which makes no difference, but for Access::Kind::names_card.
struct WatchedState {
  std::string control;           // all that is not in a cell: where the program stands, the sizes of objects. No card.
  std::vector<NamedCell> cells;  // in ascending order of name; leaving a cell out counts as one more content
  std::shared_ptr<const void> own;  // whatever the machine needs to go on
};

struct Access {
  enum class Kind : std::uint8_t {
    read,
    write,
    names_card,  // the run tests whether some card is the card `first`, as `a[i] == 7` does
  };
  Kind kind = Kind::read;
  CellName first = 0;
  std::uint32_t count = 1;  // of cells whose names follow each other
};

// The run that follows some values of a draw.
struct WatchedRun {
  DrawRun draws;
  Weight weight = 1;
  std::vector<Access> accesses;      // all of them, in order, and so also the reading of the result at the end
  std::optional<WatchedState> next;  // none at the end
  std::vector<Slot> result;          // at the end: the cards of the deck, or of the sample
  bool lists_only_changes = false;   // then each cell that `next` leaves out is as it was before the run
};

struct WatchedDraw {
  Place place;
  Weight total = 1;
  std::vector<WatchedRun> runs;  // values that lead to the same state by other accesses must stay apart
  std::uint64_t steps = 0;       // as for Outcomes::spend
};

// The program is not of the kind that a reduction can argue about. It is then explored as it is.
struct NotReducible {};

// A call throws NotReducible at a fault, and at any use of a card's value that Access cannot tell. It may also throw
// WrongGuess or Undecided, as a Machine may.
class WatchedMachine {
 public:
  virtual ~WatchedMachine() = default;

  // Runs to the first draw.
  virtual WatchedState start() = 0;
  virtual WatchedDraw resume(const WatchedState& state) = 0;

  // The same, but the runs of other values may be left out. Each of these is WatchedRun::draws from a like state.
  virtual WatchedDraw resume_some(const WatchedState& state, std::span<const DrawRun> /*values*/) {
    return resume(state);
  }

  virtual Notes notes() const = 0;
};

}  // namespace shuffleproof
