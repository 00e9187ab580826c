// Sums of floors. By Legendre's formula, a prime p has the exponent floor(m/p) + floor(m/p^2) + ... in m!. So its
// exponent in a product of factorials L!^e is the sum, over the powers q of p, of the floor sums  sum(e * floor(L/q)).
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <map>
#include <optional>

#include "proofs/kernel/arithmetic/expansion.hpp"

namespace shuffleproof::kernel {

// The exponent e, never 0, of each L!. No L has a negative slope, and each is 0 or more at the sizes in question.
using Factorials = std::map<Line, mpz_class>;

// Adds to the exponent of one factorial.
void include(Factorials& factorials, const Line& line, const mpz_class& exponent);

mpz_class floor_of(const mpz_class& numerator, const mpz_class& denominator);
mpz_class floor_sum(const Factorials& factorials, const mpz_class& n, const mpz_class& q, Budget& budget);

// What the floor sum gains when n grows by q.
mpz_class gain_of(const Factorials& factorials);

// The least n, 0 or more, at which every L is 0 or more.
mpz_class least_size(const Factorials& factorials);

// For each prime, its greatest power q whose floor sum is negative at some n from least_size(). Primes with no such
// power are left out. None if there may be infinitely many such q.
using Shortfalls = std::map<std::uint32_t, mpz_class>;
std::optional<Shortfalls> shortfalls_of(const Factorials& factorials, Budget& budget);

}  // namespace shuffleproof::kernel
