// n! does not divide a product of powers, at any of the sizes, if a factor of n! is coprime to each base.
#include <algorithm>

#include "proofs/kernel/polynomial.hpp"
#include "proofs/kernel/rules.hpp"

namespace shuffleproof::kernel {
namespace {

using syntax::Expression;
using syntax::Operator;

// Shows that the expression has a value from n = first on, which is never negative, and returns a lower bound.
mpz_class lower_bound(const Expression& expression, std::int64_t first, Budget& budget) {
  const auto require_shown = [](bool holds) {
    require(holds, Premise::exponent_not_negative, "an exponent is not shown to be a whole number, 0 or more");
  };
  const auto bound = [&](std::size_t operand) { return lower_bound(expression.operands[operand], first, budget); };
  if (expression.op == Operator::power) {  // first, as a tower of constants may be too large to work out
    const mpz_class base = bound(0);
    const mpz_class exponent = bound(1);
    return base == 0 ? 0 : mpz_class(1 + (base - 1) * exponent);  // Bernoulli's inequality
  }
  if (const auto polynomial = polynomial_of(expression, first, budget)) {
    require_shown(has_no_negative_term(*polynomial));
    return polynomial->front();
  }
  switch (expression.op) {
    case Operator::add:
      return bound(0) + bound(1);
    case Operator::multiply:
      return bound(0) * bound(1);
    case Operator::factorial:
      return std::max(bound(0), mpz_class(1));
    case Operator::divide:
    case Operator::remainder:
      require_shown(bound(0) >= 0 && bound(1) > 0);
      return 0;
    default:
      require_shown(expression.op == Operator::subtract && !mentions_n(expression.operands[1]));
      mpz_class least = bound(0) - value_of(expression.operands[1], 0, budget);
      require_shown(least >= 0);
      return least;
  }
}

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

Conclusion derive(const Coprime& rule, const Context& context) {
  const ArithmeticSubject& subject = context.arithmetic();
  Budget budget("reading the claim");
  require(subject.divisor.op == Operator::factorial &&
              polynomial_of(subject.divisor.operands[0], 0, budget) == Polynomial{0, 1},
          Premise::claim_shape, "the divisor is not n!");
  require_factor_of_factorial(rule.factor, context.claim.sizes);
  require_bases_coprime(subject.dividend, rule.factor, context.claim.sizes.first, budget);
  return {Outcome::does_not_divide};
}

}  // namespace shuffleproof::kernel
