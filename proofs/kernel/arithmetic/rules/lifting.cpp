// Divides, by induction on a tower of powers, as in 2^(n+2) | 3^(2^n) - 1. The dividend is x - y, and the next size
// turns it into x^k - y^k = (x - y)(x^(k-1) + ... + y^(k-1)), while the divisor grows by a factor g. If g divides the
// divisor, then x and y are congruent modulo g, and the second bracket is congruent to k x^(k-1). So if g divides k
// too, the dividend gains the factor g as well. For odd k, the same goes for x + y = x - (-y).
#include "proofs/kernel/arithmetic/expansion.hpp"
#include "proofs/kernel/arithmetic/rules.hpp"

namespace shuffleproof::kernel {
namespace {

using syntax::Expression;
using syntax::Operator;

void require_tower(bool holds) {
  require(holds, Premise::claim_shape, "it is not of the form c g^n | a^(d k^n) - b^(e k^n), or with + for an odd k");
}

// The k of c * k^n, where c and k are positive.
mpz_class ratio_of_progression(const Expression& expression, const mpz_class& first, Budget& budget) {
  const ClosedForm form = closed_form_of(expression, first, budget);
  require_tower(form.size() == 1);
  const auto& [monomial, factor] = *form.begin();
  require_tower(monomial.degree == 0 && monomial.base > 0 && factor > 0);
  return monomial.base;
}

mpz_class growth_of_exponent(const Expression& tower, const mpz_class& first, Budget& budget) {
  require_tower(tower.op == Operator::power && !mentions_n(tower.operands[0]));
  return ratio_of_progression(tower.operands[1], first, budget);
}

}  // namespace

Growth growth_of(const ArithmeticSubject& subject, const mpz_class& first, Budget& budget) {
  const Expression& dividend = subject.dividend;
  require_tower(dividend.op == Operator::add || dividend.op == Operator::subtract);
  const mpz_class k = growth_of_exponent(dividend.operands[0], first, budget);
  const Expression& other = dividend.operands[1];
  require_tower(mentions_n(other) ? growth_of_exponent(other, first, budget) == k : value_of(other, 0, budget) == 1);
  require_tower(dividend.op == Operator::subtract || k % 2 == 1);
  return {ratio_of_progression(subject.divisor, first, budget), k};
}

Outcome derive(const Lifting& /*rule*/, const ArithmeticSubject& subject, const Claim& claim, Budget& budget) {
  const mpz_class first = claim.sizes.first;
  const auto [g, k] = growth_of(subject, first, budget);
  require(k % g == 0 && value_of(subject.divisor, first, budget) % g == 0, Premise::factor_gained,
          "the dividend is not shown to gain the factor by which the divisor grows");
  require(outcome_at(subject, first, budget) == Outcome::divides, Premise::outcome_matches,
          "the divisor does not divide the dividend at the first size");
  return Outcome::divides;
}

}  // namespace shuffleproof::kernel
