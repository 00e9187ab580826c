// What becomes of the seeds that were given on the way to a call.
#pragma once

#include "languages/c/interpreter/call/setup.hpp"

namespace shuffleproof::c {

// Whether the verdict covers the way from the start of the program, and not the function alone.
bool is_way_judged(CallBuilder& builder);

SeedRules seed_rules_for(CallBuilder& builder, const PreparedCall& call);

// By line: the flaws of the seeds from the clock that the program can give again between two calls.
std::map<int, SeedFlaw> flaws_between_calls(CallBuilder& builder, const PreparedCall& call);

// Where the shuffle is part of a loop: a seeding in that loop which a single turn, up to the shuffle's end, does not
// meet.
std::optional<Place> seeding_between_turns(CallBuilder& builder, const PreparedCall& call);

// Whether each call seeds rand() before it draws, from nothing that an earlier call has left.
bool always_seeds_anew(CallBuilder& builder);

// Draws that repeat within one call are a fault, however long the program may wait between two calls.
std::optional<Fault> repeat_within_call(CallBuilder& builder, const PreparedCall& call, SeedRules rules);

}  // namespace shuffleproof::c
