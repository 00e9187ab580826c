// Puts a chance beside the fair one, so that a reader can see the difference however small it is.
#pragma once

#include <gmpxx.h>

#include <string>

#include "enumerate/engines/count.hpp"
#include "proofs/witness.hpp"

namespace shuffleproof {

// A chance that rounding would make look fair is given by its distance from the fair one: "1/6 + about 1.2e-48".
std::string chance_beside(const mpq_class& chance, const mpq_class& fair);

// Each is one sentence, which names its n.
std::string witness_in_words(const Counts& counts);
std::string bias_in_words(const Counts& counts);
std::string bias_in_words(const PositionBias& bias);

}  // namespace shuffleproof
