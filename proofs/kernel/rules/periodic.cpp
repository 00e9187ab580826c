// Divides or does not, at every size, because the answer repeats. A polynomial in n repeats modulo a constant m with
// period m, and a claim without n has period 1. So one period decides.
#include "proofs/kernel/polynomial.hpp"
#include "proofs/kernel/rules.hpp"

namespace shuffleproof::kernel {

Conclusion derive(const Periodic& /*rule*/, const Context& context) {
  const ArithmeticSubject& subject = context.arithmetic();
  Budget budget("reading the claim");
  require(!mentions_n(subject.divisor), Premise::claim_shape, "the divisor is not a constant");
  mpz_class period = 1;
  if (mentions_n(subject.dividend)) {
    require(polynomial_of(subject.dividend, 0, budget).has_value(), Premise::claim_shape,
            "the dividend is not a polynomial in n");
    period = abs(value_of(subject.divisor, 0, budget));
  }
  const mpz_class last = period - 1 + context.claim.sizes.first;
  require(sgn(period) > 0 && period <= limits::claim_search && last.fits_slong_p(), Premise::whole_period,
          "the period is 0, or too long to go through");
  const Claim one_period{context.claim.outcome, {context.claim.sizes.first, last.get_si()}};
  return {derive(Exponents{}, context.about(one_period)).outcome, period};
}

}  // namespace shuffleproof::kernel
