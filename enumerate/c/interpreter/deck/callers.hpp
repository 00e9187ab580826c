// What the callers of a shuffle do around the call.
#pragma once

#include "enumerate/c/interpreter/deck/plan.hpp"
#include "enumerate/c/interpreter/deck/sequel.hpp"

namespace shuffleproof::c {

// Whether a function seeds a generator with a constant before it calls the other.
bool seeds_with_constant(Unit& unit, const Plan& caller, const Function& callee);

// What a function does to its deck after another, which it calls, has shuffled that.
Sequel sequel_within(Unit& unit, const Plan& caller, const Function& callee);

// What main, and the functions on the way from it, do to the deck after the call.
Sequel sequel_after(Unit& unit, const Plan& plan, const Callers& callers);

}  // namespace shuffleproof::c
