#include "proofs/kernel/arithmetic/expansion.hpp"

#include <algorithm>

#include "proofs/kernel/rejection.hpp"

namespace shuffleproof::kernel {
namespace {

using syntax::Expression;
using syntax::Operator;

void require_closed(bool holds) {
  require(holds, Premise::claim_shape, "it is not a sum of polynomials times powers of constants");
}

Line line_in(const ClosedForm& form) {
  require(is_polynomial(form, 1) && common_denominator(form) == 1, Premise::claim_shape, "a part is not linear in n");
  return {coefficient(form, 1).get_num(), coefficient(form, 0).get_num()};
}

// c^(an+b) is c^b * (c^a)^n.
ClosedForm raised(const ClosedForm& base, const Line& exponent, const mpz_class& first, Budget& budget) {
  if (exponent.slope == 0) return power(base, exponent.offset, budget);
  require_closed(is_polynomial(base, 0) && !base.empty());
  require_not_negative(exponent.is_never_negative(first));
  const mpz_class constant = coefficient(base, 0).get_num();
  const mpq_class factor = power_of(constant, abs(exponent.offset), budget);
  return {{Monomial{power_of(constant, exponent.slope, budget), 0}, exponent.offset < 0 ? 1 / factor : factor}};
}

// `/` rounds, so it is a closed form only where it is exact.
ClosedForm exact_quotient(const ClosedForm& dividend, const ClosedForm& divisor, const mpz_class& first,
                          Budget& budget) {
  const Division division = long_division(dividend, divisor, budget);
  require_closed(division.remainder.empty() && is_whole(division.quotient, {first}, budget));
  require_not_negative(is_positive(with_positive_lead(divisor, budget), first, budget));
  return division.quotient;
}

// C(a, k) and C(a, a - k) are both the polynomial a(a-1)...(a-k+1)/k!, wherever a is 0 or more.
ClosedForm chosen(const ClosedForm& top, const ClosedForm& bottom, const mpz_class& first, Budget& budget) {
  const ClosedForm count = is_polynomial(bottom, 0) ? bottom : sum(top, -1, bottom, budget);
  require_closed(is_polynomial(count, 0));
  require_not_negative(is_never_negative(top, first, budget));
  return binomial(top, coefficient(count, 0).get_num(), budget);
}

}  // namespace

void require_not_negative(bool is_shown) {
  require(is_shown, Premise::not_negative, "a part is not shown to be large enough to give the claim a value");
}

ClosedForm closed_form_of(const Expression& expression, const mpz_class& first, Budget& budget) {
  if (!mentions_n(expression)) return constant_form(value_of(expression, 0, budget));
  if (expression.op == Operator::variable && expression.name == "n") return {{Monomial{1, 1}, 1}};
  require_closed(expression.operands.size() == (expression.op == Operator::negate ? 1U : 2U));
  const ClosedForm left = closed_form_of(expression.operands[0], first, budget);
  if (expression.op == Operator::negate) return sum({}, -1, left, budget);
  const ClosedForm right = closed_form_of(expression.operands[1], first, budget);
  switch (expression.op) {
    case Operator::add:
      return sum(left, 1, right, budget);
    case Operator::subtract:
      return sum(left, -1, right, budget);
    case Operator::multiply:
      return product(left, right, budget);
    case Operator::power:
      return raised(left, line_in(right), first, budget);
    case Operator::divide:
      return exact_quotient(left, right, first, budget);
    default:
      require_closed(expression.op == Operator::binomial);
      return chosen(left, right, first, budget);
  }
}

std::optional<ClosedForm> any_closed_form_of(const Expression& expression, const mpz_class& first, Budget& budget) try {
  return closed_form_of(expression, first, budget);
} catch (const Rejection&) {
  budget.spend(10'000);  // for the exception
  return std::nullopt;
}

Line line_of(const Expression& expression, const mpz_class& first, Budget& budget) {
  return line_in(closed_form_of(expression, first, budget));
}

ClosedForm form_of(const Line& line) {
  ClosedForm form = constant_form(line.offset);
  if (line.slope != 0) form[{1, 1}] = line.slope;
  return form;
}

mpz_class lower_bound(const Expression& expression, const mpz_class& first, Budget& budget) {
  const auto bound = [&](std::size_t operand) { return lower_bound(expression.operands[operand], first, budget); };
  if (expression.op == Operator::power) {  // first, as a tower of constants may be too large to work out
    const mpz_class base = bound(0);
    const mpz_class exponent = bound(1);
    return base == 0 ? 0 : mpz_class(1 + (base - 1) * exponent);  // Bernoulli's inequality
  }
  // The value of a power at `first` may be too large as well, so it is worked out only where nothing else will do.
  const bool subtracts_n = expression.op == Operator::subtract && mentions_n(expression.operands[1]);
  const std::optional<ClosedForm> form = any_closed_form_of(expression, first, budget);
  if (form && (is_polynomial(*form) || subtracts_n)) {
    require_not_negative(is_never_negative(*form, first, budget));
    return value_at(*form, first, budget).get_num();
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
      require_not_negative(bound(0) >= 0 && bound(1) > 0);
      return 0;
    default:
      require_not_negative(expression.op == Operator::subtract && !subtracts_n);
      mpz_class least = bound(0) - value_of(expression.operands[1], 0, budget);
      require_not_negative(least >= 0);
      return least;
  }
}

}  // namespace shuffleproof::kernel
