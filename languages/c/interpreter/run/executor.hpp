// Runs a state, one instruction after another.
#pragma once

#include <span>
#include <vector>

#include "languages/c/interpreter/run/memory.hpp"

namespace shuffleproof::c {

enum class Stop {
  draw,        // see State::draw
  end,         // the outermost function has returned
  pause,       // before an instruction of Until::pauses
  arrival,     // at the start of Until::function
  step_limit,  // at a jump, after Until::steps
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

// Lets it return this value.
void finish_call(State& state, Value result);

// Gives the draws of a trial run values that look random, and are the same on every machine.
class TrialDraws {
 public:
  explicit TrialDraws(std::uint64_t seed) : state_(seed) {}
  Exact next(const Draw& draw);
  std::uint64_t count() const { return count_; }

 private:
  std::uint64_t state_;
  std::uint64_t count_ = 0;
};

// Never gives Stop::draw. Until::steps covers the whole of the run.
Stop run_through_draws(Memory& memory, TrialDraws& draws, Until until);

}  // namespace shuffleproof::c
