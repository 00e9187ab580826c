// The remainders of an expression modulo a constant, which repeat as n grows.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <vector>

#include "proofs/kernel/arithmetic/values.hpp"

namespace shuffleproof::kernel {

// One shortest period: at n = first + k, the remainder is entry k modulo the length. Never empty.
using Cycle = std::vector<std::uint64_t>;

// Throws a Rejection unless the expression is shown to have a value, and its remainders to repeat, from `first` on.
Cycle remainders_of(const syntax::Expression& expression, const mpz_class& modulus, const mpz_class& first,
                    Budget& budget);

}  // namespace shuffleproof::kernel
