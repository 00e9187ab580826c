// Landau's criterion, with offsets. Count n from the least size, so that each L is an + b with a, b >= 0.
//
// Adding q to n adds the gain to the floor sum. If that is 0 or more, only 0 <= n < q needs looking at. There the sum
// changes only where a floor jumps, which for q > b is at the ceilings of (jq - b)/a with j = 1..a. Let M be the least
// common multiple of the slopes, and B the greatest b. Different fractions j/a lie at least 1/M apart, so from
// q = M(B + 2) on the jumps come in the order of their fractions. Adding M to q moves all the jumps of one fraction by
// the same whole number. So from there on the values of the sum depend only on q modulo M, and M more q settle all.
#include "proofs/kernel/arithmetic/floors.hpp"

#include <algorithm>

#include "proofs/kernel/arithmetic/ledger.hpp"
#include "proofs/kernel/rejection.hpp"

namespace shuffleproof::kernel {
namespace {

mpz_class ceiling_of(const mpz_class& numerator, const mpz_class& denominator) {
  return -floor_of(-numerator, denominator);
}

// The sum is least at the start, or where a floor with a negative exponent has just jumped.
bool falls_short(const Factorials& factorials, const mpz_class& start, const mpz_class& q, Budget& budget) {
  if (floor_sum(factorials, start, q, budget) < 0) return true;
  for (const auto& [line, exponent] : factorials) {
    if (exponent > 0) continue;
    const mpz_class passed = line.at(start) / q;
    for (mpz_class jump = 1; jump <= line.slope; ++jump) {
      const mpz_class n = ceiling_of((passed + jump) * q - line.offset, line.slope);
      if (floor_sum(factorials, n, q, budget) < 0) return true;
    }
  }
  return false;
}

}  // namespace

void include(Factorials& factorials, const Line& line, const mpz_class& exponent) {
  const bool is_one = line.slope == 0 && line.offset <= 1;
  if ((factorials[line] += exponent) == 0 || is_one) factorials.erase(line);
}

mpz_class floor_of(const mpz_class& numerator, const mpz_class& denominator) {
  mpz_class quotient;
  mpz_fdiv_q(quotient.get_mpz_t(), numerator.get_mpz_t(), denominator.get_mpz_t());
  return quotient;
}

mpz_class floor_sum(const Factorials& factorials, const mpz_class& n, const mpz_class& q, Budget& budget) {
  mpz_class total;
  for (const auto& [line, exponent] : factorials) {
    budget.spend(150 + (1 + limbs(exponent)) * (limbs(line.slope) + limbs(line.offset)));
    add_product(total, exponent, floor_of(line.at(n), q));
  }
  return total;
}

mpz_class gain_of(const Factorials& factorials) {
  mpz_class gain;
  for (const auto& [line, exponent] : factorials) add_product(gain, exponent, line.slope);
  return gain;
}

mpz_class least_size(const Factorials& factorials) {
  mpz_class least;
  for (const auto& [line, exponent] : factorials) {
    if (line.slope > 0) least = std::max(least, ceiling_of(-line.offset, line.slope));
  }
  return least;
}

std::optional<Shortfalls> shortfalls_of(const Factorials& factorials, Budget& budget) {
  if (gain_of(factorials) < 0) return std::nullopt;
  if (std::ranges::all_of(factorials, [](const auto& factorial) { return factorial.second > 0; })) return Shortfalls{};
  const mpz_class start = least_size(factorials);
  mpz_class period = 1;
  mpz_class greatest_offset;
  for (const auto& [line, exponent] : factorials) {
    if (line.slope > 0) period = lcm(period, line.slope);
    greatest_offset = std::max(greatest_offset, line.at(start));
  }
  const mpz_class settled = period * (greatest_offset + 2);
  require(settled <= limits::claim_period, Premise::whole_period, "the floors have too many cases to go through");
  Shortfalls shortfalls;
  for (mpz_class q = settled + period - 1; q >= 2; --q) {
    if (!falls_short(factorials, start, q, budget)) continue;
    if (q >= settled) return std::nullopt;
    const PrimeFactors primes = prime_factors(q, budget);
    if (primes.size() == 1) shortfalls.try_emplace(primes.begin()->first, q);
  }
  return shortfalls;
}

}  // namespace shuffleproof::kernel
