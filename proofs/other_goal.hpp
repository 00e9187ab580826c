// Finds another goal that a biased shuffle meets, as its author may have meant that one.
#pragma once

#include "proofs/check.hpp"
#include "proofs/proved_sizes.hpp"

namespace shuffleproof {

// Tries the first few biased sizes and the last, and names those at which the kernel has shown the goal to be met.
// `side` builds the graphs that `prover` no longer has at hand.
void name_other_goal(const ProvedSizes& proved, Prover& prover, Prover& side, CheckResult& result);

}  // namespace shuffleproof
