// n! does not divide a product of powers, at any of the sizes, if a factor of n! is coprime to each base.
#include "proofs/kernel/arithmetic/expansion.hpp"
#include "proofs/kernel/arithmetic/polynomial.hpp"
#include "proofs/kernel/arithmetic/rules.hpp"

namespace shuffleproof::kernel {
namespace {

using syntax::Expression;
using syntax::Operator;

void require_bases_coprime(const Expression& expression, const Factor& factor, std::int64_t first, Budget& budget) {
  if (expression.op == Operator::power) {
    require_bases_coprime(expression.operands[0], factor, first, budget);
    lower_bound(expression.operands[1], first, budget);
  } else if (expression.op == Operator::multiply || expression.op == Operator::negate) {
    for (const Expression& operand : expression.operands) require_bases_coprime(operand, factor, first, budget);
  } else {
    const std::optional<Polynomial> base = polynomial_of(expression, 0, budget);
    if (!base) throw Rejection{Premise::claim_shape, "a base of the dividend is not a polynomial in n"};
    require_coprime(factor, *base);
  }
}

}  // namespace

Outcome derive(const Coprime& rule, const ArithmeticSubject& subject, const Claim& claim, Budget& budget) {
  require(subject.divisor.op == Operator::factorial &&
              polynomial_of(subject.divisor.operands[0], 0, budget) == Polynomial{0, 1},
          Premise::claim_shape, "the divisor is not n!");
  require_factor_of_factorial(rule.factor, claim.sizes);
  require_bases_coprime(subject.dividend, rule.factor, claim.sizes.first, budget);
  return Outcome::does_not_divide;
}

}  // namespace shuffleproof::kernel
