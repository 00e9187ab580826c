// Where a program cannot be followed up to its shuffle, the statements that seed rand() further on still count.
#pragma once

#include "languages/c/interpreter/call/entry.hpp"

namespace shuffleproof::c {

// Runs each of them alone, with every variable unknown. One that no way to the call can pass by takes effect.
// Any other may or may not be run, so it counts only if its seed is a poor one.
Way with_missed_seedings(Unit& unit, CallGraph& graph, Function& function, Way stopped);

// What the line of one such statement shows of its seed, whatever the variables hold.
std::optional<Seed> seed_given_at(Unit& unit, const CallSite& site);

}  // namespace shuffleproof::c
