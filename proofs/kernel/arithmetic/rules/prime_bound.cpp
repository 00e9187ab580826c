// Does not divide, because one prime always has a greater exponent in the divisor than in the dividend, as 2 has in
// 2^n and n!. The divisor over the dividend is a ratio of factorials, in which that prime has the exponent 1 or more.
#include "proofs/kernel/arithmetic/exponent_bound.hpp"
#include "proofs/kernel/arithmetic/rules.hpp"

namespace shuffleproof::kernel {

Outcome derive(const PrimeBound& rule, const ArithmeticSubject& subject, const Claim& claim, Budget& budget) {
  require(is_prime(rule.prime) && rule.prime <= UINT32_MAX, Premise::prime_in_range, "that is not a prime below 2^32");
  const mpz_class first = claim.sizes.first;
  const FactorialRatio ratio = ratio_of(subject.divisor, subject.dividend, first, budget);
  require(ExponentBound(ratio, static_cast<std::uint32_t>(rule.prime), 1, first, budget).is_shown(),
          Premise::exponent_bounded, "the prime is not shown to have a greater exponent in the divisor");
  return Outcome::does_not_divide;
}

}  // namespace shuffleproof::kernel
