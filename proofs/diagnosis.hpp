// What a student needs beside a verdict: a small case that shows the bias, and the name of the mistake.
// No verdict rests on these. Each fills in its own fields of the result, as far as a little work allows.
#pragma once

#include "proofs/check.hpp"
#include "proofs/survey.hpp"

namespace shuffleproof {

// The survey must have a biased size. The side prover builds the graphs that the other does not have at hand.
void show_bias(const Survey& survey, Prover& prover, Prover& side, const Resources& resources, CheckResult& result);

void name_mistake(Shuffle& shuffle, const Resources& resources, CheckResult& result);

}  // namespace shuffleproof
