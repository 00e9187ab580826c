#include "proofs/kernel/arithmetic/closed_form.hpp"

#include <algorithm>
#include <utility>

#include "proofs/kernel/rejection.hpp"

namespace shuffleproof::kernel {
namespace {

void require_small(bool holds) { require(holds, Premise::claim_shape, "a closed form is past the limits on its size"); }

// Rational arithmetic is slow, and the results are kept, so a limb counts for much.
void charge(std::uint64_t left_limbs, std::uint64_t right_limbs, Budget& budget) {
  budget.spend(300 + 64 * (left_limbs + right_limbs) + left_limbs * right_limbs);
}

// total += factor * monomial * form
void add_multiple(ClosedForm& total, const mpq_class& factor, const Monomial& monomial, const ClosedForm& form,
                  Budget& budget) {
  for (const auto& [other, weight] : form) {
    charge(limbs(factor) + limbs(monomial.base), limbs(weight) + limbs(other.base), budget);
    const Monomial both{monomial.base * other.base, monomial.degree + other.degree};
    if ((total[both] += factor * weight) == 0) total.erase(both);
    require_small(both.degree <= limits::claim_degree && total.size() <= limits::claim_terms);
  }
}

}  // namespace

bool Monomial::operator<(const Monomial& other) const {
  if (const int order = mpz_cmpabs(base.get_mpz_t(), other.base.get_mpz_t())) return order < 0;
  return base != other.base ? base < other.base : degree < other.degree;
}

ClosedForm constant_form(const mpq_class& value) { return value == 0 ? ClosedForm{} : ClosedForm{{Monomial{}, value}}; }

ClosedForm sum(ClosedForm left, const mpq_class& factor, const ClosedForm& right, Budget& budget) {
  add_multiple(left, factor, {}, right, budget);
  return left;
}

ClosedForm product(const ClosedForm& left, const ClosedForm& right, Budget& budget) {
  ClosedForm total;
  for (const auto& [monomial, factor] : left) add_multiple(total, factor, monomial, right, budget);
  return total;
}

ClosedForm power(const ClosedForm& base, const mpz_class& exponent, Budget& budget) {
  require_small(exponent >= 0 && exponent <= limits::claim_degree);
  ClosedForm total = constant_form(1);
  for (int done = 0; done < exponent; ++done) total = product(total, base, budget);
  return total;
}

ClosedForm binomial(const ClosedForm& top, const mpz_class& bottom, Budget& budget) {
  require_small(bottom >= 0 && bottom <= limits::claim_degree);
  ClosedForm total = constant_form(1);
  for (int done = 0; done < bottom; ++done) {
    const ClosedForm factor = sum(top, -done, constant_form(1), budget);
    total = sum({}, mpq_class(1, done + 1), product(total, factor, budget), budget);
  }
  return total;
}

ClosedForm shifted(const ClosedForm& form, const mpz_class& shift, Budget& budget) {
  const ClosedForm later_n = sum({{Monomial{1, 1}, 1}}, 1, constant_form(shift), budget);
  std::vector<ClosedForm> powers{constant_form(1)};
  ClosedForm total;
  for (const auto& [monomial, factor] : form) {
    while (powers.size() <= monomial.degree) powers.push_back(product(powers.back(), later_n, budget));
    const mpq_class gained = factor * power_of(monomial.base, shift, budget);
    add_multiple(total, gained, {monomial.base, 0}, powers[monomial.degree], budget);
  }
  return total;
}

ClosedForm with_positive_lead(const ClosedForm& form, Budget& budget) {
  return form.empty() ? form : sum({}, sgn(form.rbegin()->second), form, budget);
}

Division long_division(ClosedForm dividend, const ClosedForm& divisor, Budget& budget) {
  require(!divisor.empty(), Premise::claim_shape, "the divisor is 0");
  const auto& [lead, lead_factor] = *divisor.rbegin();
  const ClosedForm one = constant_form(1);
  Division division;
  for (std::size_t turn = 0; !dividend.empty(); ++turn) {
    require_small(turn <= limits::claim_terms);
    const auto [top, top_factor] = *dividend.rbegin();
    if (top.base % lead.base == 0 && top.degree >= lead.degree) {
      const Monomial monomial{top.base / lead.base, top.degree - lead.degree};
      const mpq_class factor = top_factor / lead_factor;
      add_multiple(division.quotient, factor, monomial, one, budget);
      add_multiple(dividend, -factor, monomial, divisor, budget);
    } else {
      add_multiple(division.remainder, top_factor, top, one, budget);
      dividend.erase(top);
    }
  }
  return division;
}

mpq_class value_at(const ClosedForm& form, const mpz_class& n, Budget& budget) {
  mpq_class total;
  for (const auto& [monomial, factor] : form) {
    const mpz_class value = power_of(n, monomial.degree, budget) * power_of(monomial.base, n, budget);
    charge(limbs(factor), limbs(value), budget);
    total += factor * value;
  }
  return total;
}

mpq_class coefficient(const ClosedForm& form, std::size_t degree) {
  const auto found = form.find({1, degree});
  return found == form.end() ? mpq_class(0) : found->second;
}

mpz_class common_denominator(const ClosedForm& form) {
  mpz_class common = 1;
  for (const auto& [monomial, factor] : form) common = lcm(common, factor.get_den());
  return common;
}

bool is_polynomial(const ClosedForm& form, std::size_t greatest_degree) {
  return std::ranges::all_of(
      form, [&](const auto& term) { return term.first.base == 1 && term.first.degree <= greatest_degree; });
}

std::vector<mpz_class> roots_of(const ClosedForm& form) {
  std::map<mpz_class, std::size_t> repeats;
  for (const auto& [monomial, factor] : form) repeats[monomial.base] = monomial.degree + 1;  // the degrees ascend
  std::vector<mpz_class> roots;
  for (const auto& [base, count] : repeats) roots.insert(roots.end(), count, base);
  return roots;
}

// Along the progression the form obeys a recurrence whose roots are its own, raised to the step. That gives each value
// as a sum of whole multiples of the r values before it, where r is the number of roots. So r whole values suffice.
bool is_whole(const ClosedForm& form, const Progression& sizes, Budget& budget) {
  if (common_denominator(form) == 1) return true;
  const std::size_t order = roots_of(form).size();
  for (std::size_t index = 0; index < order; ++index) {
    if (value_at(form, sizes.first + sizes.step * index, budget).get_den() != 1) return false;
  }
  return true;
}

// By induction: f(n+1) = c f(n) + g(n), so f is never negative if it starts so, c >= 1 and g is never negative.
// With the least base of f for c, g has one root fewer than f.
bool is_never_negative(ClosedForm form, const mpz_class& first, Budget& budget) {
  while (!form.empty()) {
    const mpz_class least_base = form.begin()->first.base;
    if (least_base < 0 || value_at(form, first, budget) < 0) return false;
    form = sum(shifted(form, 1, budget), -least_base, form, budget);
  }
  return true;
}

bool is_positive(const ClosedForm& form, const mpz_class& first, Budget& budget) {
  return value_at(form, first, budget) > 0 && is_never_negative(form, first, budget);
}

}  // namespace shuffleproof::kernel
