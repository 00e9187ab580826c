// Divides or does not, by working modulo a divisor A that is a closed form. The sizes are split into classes modulo a
// period d. In each class, the powers and factorials of the dividend give way to closed forms that are congruent to
// them, and long division decides as in `quotient`.
//  - F! is 0, if 1 <= |A| <= F.
//  - P^E is 0, if A divides P^k and E >= k.
//  - Otherwise write E = dq + r and P^d = 1 + U. If A divides U^k, the binomial theorem makes P^E congruent to
//    P^r (1 + qU + ... + C(q, k-1) U^(k-1)).
#include <utility>

#include "proofs/kernel/arithmetic/expansion.hpp"
#include "proofs/kernel/arithmetic/remainders.hpp"
#include "proofs/kernel/arithmetic/rules.hpp"

namespace shuffleproof::kernel {
namespace {

using syntax::Expression;
using syntax::Operator;

class Reducer {
 public:
  Reducer(const ClosedForm& divisor, const Progression& sizes, Budget& budget)
      : divisor_(divisor), sizes_(sizes), budget_(budget) {}

  std::vector<Replacement> replacements;

  ClosedForm reduce(const Expression& expression) {
    if (auto form = any_closed_form_of(expression, sizes_.first, budget_)) return std::move(*form);
    if (expression.op == Operator::factorial) return replacements.emplace_back(of_factorial(expression)).form;
    if (expression.op == Operator::power) return replacements.emplace_back(of_power(expression)).form;
    if (expression.op == Operator::negate) return sum({}, -1, reduce(expression.operands[0]), budget_);
    require(
        expression.op == Operator::add || expression.op == Operator::subtract || expression.op == Operator::multiply,
        Premise::claim_shape, "the dividend is not made of sums, products, powers and factorials");
    const ClosedForm left = reduce(expression.operands[0]);
    const ClosedForm right = reduce(expression.operands[1]);
    if (expression.op == Operator::multiply) return product(left, right, budget_);
    return sum(left, expression.op == Operator::add ? 1 : -1, right, budget_);
  }

 private:
  // The least k for which the divisor divides form^k, if it is not much above the divisor's degree; and else 0.
  int vanishing_power(const ClosedForm& form) {
    const std::size_t most = divisor_.rbegin()->first.degree + 1;
    ClosedForm raised = constant_form(1);
    for (std::size_t k = 1; k <= most; ++k) {
      raised = product(raised, form, budget_);
      const Division division = long_division(raised, divisor_, budget_);
      if (division.remainder.empty() && is_whole(division.quotient, sizes_, budget_)) return static_cast<int>(k);
    }
    return 0;
  }

  Replacement of_factorial(const Expression& factorial) {
    const ClosedForm size = with_positive_lead(divisor_, budget_);
    const ClosedForm room = sum(closed_form_of(factorial.operands[0], sizes_.first, budget_), -1, size, budget_);
    require(is_positive(size, sizes_.first, budget_) && is_never_negative(room, sizes_.first, budget_),
            Premise::factor_of_factorial, "the divisor is not shown to be one of the factors of a factorial");
    return {&factorial, {}, 1};
  }

  Replacement of_power(const Expression& whole) {
    const ClosedForm base = reduce(whole.operands[0]);
    const Expression& exponent = whole.operands[1];
    const mpz_class least = lower_bound(exponent, sizes_.first, budget_);
    if (const int k = vanishing_power(base); k > 0) {
      require(least >= k, Premise::cycle_begun, "a power is not yet a multiple of the divisor at the first size");
      return {&whole, {}, k};
    }
    const ClosedForm excess = sum(power(base, sizes_.step, budget_), -1, constant_form(1), budget_);
    const int k = vanishing_power(excess);
    const Cycle residues = remainders_of(exponent, sizes_.step, sizes_.first, budget_);
    require(k > 0 && sizes_.step % residues.size() == 0, Premise::powers_repeat,
            "a power does not come round with that period");
    const mpz_class rest = residues.front();
    ClosedForm series = constant_form(1);
    for (int term = 1; term < k; ++term) {
      const ClosedForm multiple =
          sum(closed_form_of(exponent, sizes_.first, budget_), -1, constant_form(rest), budget_);
      const ClosedForm ways = binomial(sum({}, 1 / mpq_class(sizes_.step), multiple, budget_), term, budget_);
      series = sum(series, 1, product(ways, power(excess, term, budget_), budget_), budget_);
    }
    return {&whole, product(power(base, rest, budget_), series, budget_), k};
  }

  const ClosedForm& divisor_;
  const Progression& sizes_;
  Budget& budget_;
};

}  // namespace

Reduction reduced(const Expression& dividend, const ClosedForm& divisor, const Progression& sizes, Budget& budget) {
  require(!divisor.empty(), Premise::claim_shape, "the divisor is 0");
  Reducer reducer(divisor, sizes, budget);
  ClosedForm form = reducer.reduce(dividend);
  return {std::move(form), std::move(reducer.replacements)};
}

Outcome derive(const Congruence& rule, const ArithmeticSubject& subject, const Claim& claim, Budget& budget) {
  require(rule.period >= 1 && std::cmp_less_equal(rule.period, limits::claim_degree), Premise::whole_period,
          "the period is 0, or too long to go through");
  const ClosedForm divisor = closed_form_of(subject.divisor, claim.sizes.first, budget);
  for (std::int64_t offset = 0; offset < rule.period; ++offset) {
    const Progression sizes{mpz_class(claim.sizes.first) + offset, rule.period};
    const ClosedForm dividend = reduced(subject.dividend, divisor, sizes, budget).form;
    const Outcome outcome = outcome_by_division(divisor, dividend, sizes, budget);
    if (outcome != claim.outcome) return outcome;
  }
  return claim.outcome;
}

}  // namespace shuffleproof::kernel
