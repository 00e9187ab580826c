// Divides or does not, because the dividend's remainders modulo a constant repeat, so that one period decides.
// The constant is the divisor. Or it is a given modulus that always divides the divisor: whatever is no multiple of
// that modulus is then no multiple of the divisor either.
#include <fmt/core.h>

#include "proofs/kernel/arithmetic/remainders.hpp"
#include "proofs/kernel/arithmetic/rules.hpp"

namespace shuffleproof::kernel {

Outcome derive(const Periodic& rule, const ArithmeticSubject& subject, const Claim& claim, Budget& budget) {
  const std::int64_t first = claim.sizes.first;
  if (!mentions_n(subject.divisor) && !mentions_n(subject.dividend)) return outcome_at(subject, first, budget);
  if (rule.modulus) {
    require(remainders_of(subject.divisor, *rule.modulus, first, budget) == Cycle{0}, Premise::modulus_suits,
            "the modulus does not always divide the divisor");
  } else {
    require(!mentions_n(subject.divisor), Premise::claim_shape, "the divisor is not a constant");
  }
  const mpz_class modulus = rule.modulus ? mpz_class(*rule.modulus) : abs(value_of(subject.divisor, 0, budget));
  std::int64_t n = first;
  for (const std::uint64_t remainder : remainders_of(subject.dividend, modulus, first, budget)) {
    require(remainder != 0 || !rule.modulus, Premise::modulus_suits, "the modulus can divide the dividend too");
    if (claim.outcome != (remainder == 0 ? Outcome::divides : Outcome::does_not_divide)) {
      throw Rejection{Premise::outcome_matches, fmt::format("at n = {} the claim is false", n), n};
    }
    if (n == claim.sizes.last) break;
    require(n < INT64_MAX, Premise::whole_period, "the period runs past the greatest size");
    ++n;
  }
  return claim.outcome;
}

}  // namespace shuffleproof::kernel
