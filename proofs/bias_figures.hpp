// Shows a bias in figures: how large it is, and a small case to check by hand. No verdict rests on these.
#pragma once

#include "proofs/check.hpp"
#include "proofs/proved_sizes.hpp"

namespace shuffleproof {

// Fills in the result's witness and bias, as far as a little work allows. There must be a biased size. The side prover
// builds the graphs that the other does not have at hand.
void show_bias(const Shuffle& shuffle, const ProvedSizes& proved, Prover& prover, Prover& side,
               const Resources& resources, CheckResult& result);

}  // namespace shuffleproof
