// Biased, by divisibility. The chance of every order is a whole multiple of 1/D, where D is the total of the flow.
// If a prime divides n! more often than it divides D, then 1/n! is no such multiple.
#include "proofs/kernel/rules.hpp"

namespace shuffleproof::kernel {

Conclusion derive(const Divisibility& rule, const Context& context) {
  const Flow& flow = context.flow();
  const std::int64_t cards = context.claim.sizes.first;
  bool is_prime = rule.prime >= 2 && rule.prime <= cards;
  for (std::int64_t factor = 2; is_prime && factor * factor <= rule.prime; ++factor)
    is_prime = rule.prime % factor != 0;
  require(is_prime, Premise::prime_in_range, "the number named is not a prime up to n");

  mpz_class power = 1;  // the greatest that divides n!, by Legendre's formula
  for (std::int64_t multiples = cards / rule.prime; multiples > 0; multiples /= rule.prime) {
    for (std::int64_t count = 0; count < multiples; ++count) power *= rule.prime;
  }
  require(flow.total % power != 0, Premise::prime_lacking,
          "the prime divides the common denominator of the chances as often as it divides n!");
  return {Outcome::biased, flow.total};
}

}  // namespace shuffleproof::kernel
