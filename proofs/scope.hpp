// Says which sizes were checked, and what holds at those that the verdict does not name.
#pragma once

#include "proofs/check.hpp"
#include "proofs/proved_sizes.hpp"

namespace shuffleproof {

// The result must have its verdict, which holds at `sizes`. `side` may be asked about one or two more sizes.
void state_scope(const ProvedSizes& proved, const kernel::Proof& proof, const SizeSet& sizes, Prover& side,
                 CheckResult& result);

}  // namespace shuffleproof
