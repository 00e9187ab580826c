// Products and quotients of factorials, linear factors and powers of constants.
// Each call speaks of every n from `first` on.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <map>
#include <set>

#include "proofs/kernel/arithmetic/floors.hpp"

namespace shuffleproof::kernel {

// A positive fraction. A linear factor L is there as L!/(L-1)!.
struct FactorialRatio {
  Factorials factorials;
  std::map<std::uint32_t, Line> primes;  // the exponent of each, apart from the factorials
};

// |numerator / denominator|. Throws a Rejection unless both have that shape, and so a value other than 0.
FactorialRatio ratio_of(const syntax::Expression& numerator, const syntax::Expression& denominator,
                        const mpz_class& first, Budget& budget);

// Throws a Rejection unless the ratio is shown to be a whole number.
void require_whole(const FactorialRatio& ratio, const mpz_class& first, Budget& budget);

// The primes whose exponents the floor sums alone do not show to be 0 or more.
std::set<std::uint32_t> doubtful_primes(const FactorialRatio& ratio, const Shortfalls& shortfalls,
                                        const mpz_class& first);

}  // namespace shuffleproof::kernel
