// Says what a verdict takes on trust, and warns of a seed that is too small for the deck.
#pragma once

#include "proofs/check.hpp"
#include "proofs/proved_sizes.hpp"

namespace shuffleproof {

// The result must have its verdict, which holds at `sizes`.
void state_assumptions(const Shuffle& shuffle, const ProvedSizes& proved, const SizeSet& sizes, CheckResult& result);

}  // namespace shuffleproof
