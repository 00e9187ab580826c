// What --set says of the shuffles' parameters.
#pragma once

#include <string_view>
#include <vector>

#include "cli/invocation.hpp"

namespace shuffleproof {

// "k=5", or "k=1..10". Throws InputError.
void read_parameter(std::string_view text, Invocation& invocation);

// Throws InputError if --set names a parameter that none of the shuffles has.
void check_parameters(const Invocation& invocation);

// Each choice of values from all the ranges. Throws Undecided if those are too many.
std::vector<RunOfRange> runs_of(const Invocation& invocation);

// Replaces each shuffle by one for each choice of values from the ranges of its parameters. Throws Undecided if those
// are too many.
void expand_ranges(Invocation& invocation);

}  // namespace shuffleproof
