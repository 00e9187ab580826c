// What a front end provides: a machine that can run a state of the program to its next draw.
#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <span>
#include <string_view>

#include "enumerate/graph/graph.hpp"

namespace shuffleproof {

__extension__ using Weight = unsigned __int128;

inline mpz_class to_integer(Weight weight) {
  return (mpz_class(static_cast<std::uint64_t>(weight >> 64)) << 64) + static_cast<std::uint64_t>(weight);
}

// Which of the run's values this is, if any. Runs ascend, so the distance fits without a sign.
inline std::optional<std::uint64_t> index_in(const DrawRun& run, std::int64_t value) {
  if (value < run.first) return std::nullopt;
  const auto step = static_cast<std::uint64_t>(run.step);
  const auto distance = static_cast<std::uint64_t>(value) - static_cast<std::uint64_t>(run.first);
  return distance % step == 0 && distance / step < run.count ? std::optional(distance / step) : std::nullopt;
}

// The move that brings the cards of these slots, which must all differ, to the first slots. The others keep their
// order.
Move move_to_front(std::span<const Slot> result, int cards);

// Told of each way in which a draw can turn out. Any call may throw Undecided, which the machine lets pass.
// Each outcome has the chance weight / total, where the weight is that of its whole run of values.
class Outcomes {
 public:
  virtual ~Outcomes() = default;

  // Comes first, once.
  virtual void draw(Place place, Weight total) = 0;

  // May follow, from Shuffle::folding_machine alone. The "draw" is the test of a loop whose counter has been forgotten:
  // the value 0 leaves the loop, and 1 takes another turn. The machine vouches that the loop is left only so, and
  // after a bounded number of turns.
  virtual void loop_test() {}

  // The program runs on to another draw. Equal bytes must mean states that behave alike, slot for slot.
  virtual void next(const DrawRun& draws, Weight weight, std::span<const Shift> move, std::string_view state) = 0;
  virtual void end(const DrawRun& draws, Weight weight, std::span<const Shift> move) = 0;
  // The program ends with a sample, which the move leaves in the first `size` slots. Other cards may have been lost.
  virtual void sample(const DrawRun& draws, Weight weight, std::span<const Shift> move, int /*size*/) {
    end(draws, weight, move);
  }
  virtual void fault(const DrawRun& draws, Weight weight, const Fault& fault) = 0;

  // Charges work against the limits: steps of a few nanoseconds each, and bytes that the machine keeps.
  virtual void spend(std::uint64_t steps, std::uint64_t bytes) = 0;
};

// A machine may guess that part of a state will never be read, and leave it out. When a path proves the guess wrong
// it throws this, having learnt better: every state that it gave out is then void, and the caller starts again.
struct WrongGuess : std::exception {};

// Each wrong guess leaves the machine one fewer to make, so this ends.
template <class Attempt>
auto until_guesses_hold(Attempt attempt) {
  while (true) {
    try {
      return attempt();
    } catch (const WrongGuess&) {
      continue;
    }
  }
}

class Machine {
 public:
  virtual ~Machine() = default;

  // Runs from the beginning, and reports one outcome, as for a draw with the single value 0.
  virtual void start(Outcomes& outcomes) = 0;

  // Makes the draw at which the state stands. Throws Undecided at a limit or at something not modelled.
  virtual void resume(std::string_view state, Outcomes& outcomes) = 0;

  // Covers everything that has been run so far.
  virtual Notes notes() const = 0;
};

}  // namespace shuffleproof
