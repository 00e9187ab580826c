// Runs a state, one instruction after another.
#pragma once

#include <span>
#include <vector>

#include "languages/c/interpreter/run/memory.hpp"

namespace shuffleproof::c {

enum class Stop {
  draw,     // see State::draw
  end,      // the outermost function has returned
  pause,    // before an instruction of Until::pauses
  arrival,  // at the start of Until::function
  tired,    // at a jump, after Until::steps
};

// Where to stop, besides at a draw or the end.
struct Until {
  std::uint64_t steps = 0;
  const std::vector<bool>* pauses = nullptr;  // by instruction of the outermost function
  const Function* function = nullptr;
  bool passes_first_pause = false;
};

Stop run(Memory& memory, const Until& until);

// Adds a frame for a call of the function.
void enter(Memory& memory, Function& function, std::span<const Value> arguments);

// Lets the call at which the state stands return: one value of its draw, or else a term for them all.
void answer_draw(Memory& memory, std::optional<Exact> value);

// Gives the draws values that look random, and are the same on every machine. Such runs find things out about the
// code; they never decide a verdict by themselves.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}
  Exact roll(const Draw& draw);
  std::uint64_t rolls() const { return rolls_; }

 private:
  std::uint64_t state_;
  std::uint64_t rolls_ = 0;
};

// Runs on through the draws, and so never gives Stop::draw. Until::steps covers the whole of it.
Stop play(Memory& memory, Dice& dice, Until until);

// Runs a whole call on top of whatever frames there are.
void play_call(Memory& memory, Function& function, std::span<const Value> arguments);

// Repeats an action, which must start from a state of its own, until it makes no wrong guess.
template <class Action>
auto until_right(const Action& action) {
  while (true) {
    try {
      return action();
    } catch (const WrongGuess&) {
      // There is one guess fewer now.
    }
  }
}

}  // namespace shuffleproof::c
