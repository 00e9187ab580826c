// What the callers of a shuffle do around the call.
#pragma once

#include "languages/c/interpreter/deck/plan.hpp"
#include "languages/c/interpreter/deck/sequel.hpp"

namespace shuffleproof::c {

// Whether a function seeds a generator with a constant before it calls the other.
bool seeds_with_constant(Unit& unit, const Plan& caller, const Function& callee);

// What a function does to its deck after another, which it calls, has shuffled that.
Sequel sequel_within(Unit& unit, const Plan& caller, const Function& callee);

// What main, and the functions on the way from it, do to the deck after the call.
Sequel sequel_after(Unit& unit, const Plan& plan, const Callers& callers);

// Whether the callers go on to use the card in this place, before the next call, as far as they can be followed.
bool is_read_after(Unit& unit, const Plan& plan, const Callers& callers, Address card);

// Whether the count comes from a variable that held more before the call, as it does once cards have been dealt.
bool has_count_shrunk(Unit& unit, const Plan& plan, const Callers& callers);

// Where the call is made up: a count that a caller passes as a constant, one short of its array of a whole pack.
std::optional<std::uint32_t> short_count_in_text(Unit& unit, CallGraph& calls, const Plan& plan);

}  // namespace shuffleproof::c
