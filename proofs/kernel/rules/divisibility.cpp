// Biased, by divisibility. The chance of every outcome is a whole multiple of 1/D, where D is the total of the flow.
// If the number of wanted outcomes, N, does not divide D, then 1/N is no such multiple. A prime may show that it does
// not.
#include "proofs/kernel/rules.hpp"

namespace shuffleproof::kernel {

Conclusion derive(const Divisibility& rule, const Context& context) {
  const Flow& flow = context.flow();
  mpz_class divisor = context.wanted().count();
  if (rule.prime) {
    const std::int64_t prime = *rule.prime;
    bool is_prime = prime >= 2 && prime <= context.claim.sizes.first;
    for (std::int64_t factor = 2; is_prime && factor * factor <= prime; ++factor) is_prime = prime % factor != 0;
    require(is_prime, Premise::prime_in_range, "the number named is not a prime up to n");
    mpz_class rest;
    mpz_remove(rest.get_mpz_t(), divisor.get_mpz_t(), mpz_class(prime).get_mpz_t());
    divisor /= rest;  // the greatest power of the prime in N
  }
  require(flow.total % divisor != 0, Premise::prime_lacking,
          "the common denominator of the chances is not shown to lack a factor of the number of outcomes");
  return {Outcome::biased, flow.total};
}

}  // namespace shuffleproof::kernel
