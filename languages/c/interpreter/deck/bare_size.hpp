// Looks through a file for the size of a deck that comes as a bare pointer, with no call to show it.
#pragma once

#include "languages/c/interpreter/deck/plan.hpp"

namespace shuffleproof::c {

// The length of the plan's deck is how far the function was seen to reach.
Size size_of_bare_deck(Unit& unit, CallGraph& calls, const Plan& plan);

}  // namespace shuffleproof::c
