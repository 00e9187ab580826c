// Divides, because no prime has a negative exponent in the dividend over the divisor, a ratio of factorials. Legendre's
// sums of floors are compared term by term, as in Landau's criterion, and the few primes for which that is not enough
// get a bound each. A divisor of each summand divides their sum.
#include "proofs/kernel/arithmetic/factorial_ratio.hpp"
#include "proofs/kernel/arithmetic/rules.hpp"

namespace shuffleproof::kernel {

using syntax::Expression;
using syntax::Operator;

std::vector<const Expression*> summands_of(const Expression& expression, const mpz_class& first, Budget& budget) {
  if (expression.op != Operator::add && expression.op != Operator::subtract) return {&expression};
  const std::optional<ClosedForm> form = any_closed_form_of(expression, first, budget);
  if (form && is_polynomial(*form)) return {&expression};
  std::vector<const Expression*> summands = summands_of(expression.operands[0], first, budget);
  for (const Expression* summand : summands_of(expression.operands[1], first, budget)) summands.push_back(summand);
  return summands;
}

Outcome derive(const Landau& /*rule*/, const ArithmeticSubject& subject, const Claim& claim, Budget& budget) {
  const mpz_class first = claim.sizes.first;
  for (const Expression* summand : summands_of(subject.dividend, first, budget)) {
    require_whole(ratio_of(*summand, subject.divisor, first, budget), first, budget);
  }
  return Outcome::divides;
}

}  // namespace shuffleproof::kernel
