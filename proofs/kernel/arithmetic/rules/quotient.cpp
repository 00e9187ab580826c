// Divides or does not, by long division of closed forms: B = QA + R.
// If R is 0 and Q is always whole, A divides B. Otherwise let c clear the denominators of Q. If A divided B, it would
// divide cB - (cQ)A = cR, which it cannot where 0 < |cR| < |A|.
#include "proofs/kernel/arithmetic/expansion.hpp"
#include "proofs/kernel/arithmetic/rules.hpp"

namespace shuffleproof::kernel {

Outcome outcome_by_division(const ClosedForm& divisor, const ClosedForm& dividend, const Progression& sizes,
                            Budget& budget) {
  const auto [quotient, remainder] = long_division(dividend, divisor, budget);
  if (remainder.empty()) {
    require(is_whole(quotient, sizes, budget), Premise::quotient_whole, "the quotient is not always a whole number");
    return Outcome::divides;
  }
  const ClosedForm left_over = sum({}, common_denominator(quotient), with_positive_lead(remainder, budget), budget);
  const ClosedForm room = sum(with_positive_lead(divisor, budget), -1, left_over, budget);
  require(is_positive(left_over, sizes.first, budget) && is_positive(room, sizes.first, budget),
          Premise::remainder_small, "the remainder is not shown to lie strictly between 0 and the divisor");
  return Outcome::does_not_divide;
}

Outcome derive(const Quotient& /*rule*/, const ArithmeticSubject& subject, const Claim& claim, Budget& budget) {
  const mpz_class first = claim.sizes.first;
  const ClosedForm divisor = closed_form_of(subject.divisor, first, budget);
  return outcome_by_division(divisor, closed_form_of(subject.dividend, first, budget), {first}, budget);
}

}  // namespace shuffleproof::kernel
