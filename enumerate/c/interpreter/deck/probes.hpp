// Questions about a plan that a few more calls answer. The answers choose what is judged, and never give a verdict.
#pragma once

#include "enumerate/c/interpreter/deck/plan.hpp"

namespace shuffleproof::c {

// How many cards the function moves, if it pays no heed to the length that its deck carries: it faults on a small deck,
// and leaves most of a large one alone.
std::optional<std::uint32_t> fixed_reach(Unit& unit, const Plan& plan);

// What a function does to its deck after another, which it calls, has shuffled that. In ascending order of weight.
enum class Sequel {
  nothing,
  uses_deck,  // it changes cards, sorts them, or prints before it moves them
  shuffles_on,
};
Sequel sequel_of(Unit& unit, const Plan& caller, const Function& callee);

}  // namespace shuffleproof::c
