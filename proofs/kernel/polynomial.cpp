#include "proofs/kernel/polynomial.hpp"

#include <algorithm>

#include "proofs/kernel/rejection.hpp"

namespace shuffleproof::kernel {
namespace {

using syntax::Operator;

std::optional<Polynomial> times(const Polynomial& left, const Polynomial& right, Budget& budget) {
  if (left.size() + right.size() - 2 > limits::claim_degree) return std::nullopt;
  Polynomial product(left.size() + right.size() - 1);
  for (std::size_t i = 0; i < left.size(); ++i) {
    for (std::size_t j = 0; j < right.size(); ++j) {
      budget.spend(10 + limbs(left[i]) * limbs(right[j]));
      add_product(product[i + j], left[i], right[j]);
    }
  }
  return product;
}

}  // namespace

std::optional<Polynomial> polynomial_of(const syntax::Expression& expression, const mpz_class& shift, Budget& budget) {
  if (!mentions_n(expression)) return Polynomial{value_of(expression, 0, budget)};
  if (expression.op == Operator::variable) return Polynomial{value_of(expression, shift, budget), 1};
  std::optional<Polynomial> left = polynomial_of(expression.operands[0], shift, budget);
  if (left && expression.op == Operator::negate) return times(*left, {-1}, budget);
  if (!left || expression.operands.size() != 2) return std::nullopt;
  const std::optional<Polynomial> right = polynomial_of(expression.operands[1], shift, budget);
  if (!right) return std::nullopt;

  if (expression.op == Operator::multiply) return times(*left, *right, budget);
  if (expression.op == Operator::power) {
    const mpz_class& exponent = right->front();
    if (right->size() > 1 || exponent < 0 || exponent > limits::claim_degree) return std::nullopt;
    std::optional<Polynomial> power = Polynomial{1};
    for (int done = 0; power && done < exponent; ++done) power = times(*power, *left, budget);
    return power;
  }
  if (expression.op != Operator::add && expression.op != Operator::subtract) return std::nullopt;
  left->resize(std::max(left->size(), right->size()));
  for (std::size_t i = 0; i < right->size(); ++i) (*left)[i] += (*right)[i] * (expression.op == Operator::add ? 1 : -1);
  return left;
}

bool has_no_negative_term(const Polynomial& polynomial) {
  return std::all_of(polynomial.begin(), polynomial.end(), [](const mpz_class& term) { return term >= 0; });
}

void require_factor_of_factorial(const Factor& factor, const SizeRange& sizes) {
  // Neither bound gets harder to meet as n grows.
  const mpz_class least = mpz_class(factor.offset) + (factor.with_n ? sizes.first : 0);
  require(least >= 2 && least <= sizes.first, Premise::factor_of_factorial, "the factor does not lie between 2 and n");
}

void require_coprime(const Factor& factor, const Polynomial& polynomial) {
  const bool is_constant =
      std::all_of(polynomial.begin() + 1, polynomial.end(), [](const mpz_class& c) { return c == 0; });
  if (is_constant && !factor.with_n) {
    require(gcd(polynomial[0], mpz_class(factor.offset)) == 1, Premise::coprime_to_constant,
            "the factor is not coprime to a constant");
    return;
  }
  // Modulo n + c, the polynomial is its value at -c.
  mpz_class residue;
  for (auto term = polynomial.rbegin(); term != polynomial.rend(); ++term) residue = *term - residue * factor.offset;
  require(factor.with_n && abs(residue) == 1, Premise::coprime_to_polynomial,
          "the factor is not shown to be coprime to every base");
}

}  // namespace shuffleproof::kernel
