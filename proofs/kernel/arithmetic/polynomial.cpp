#include "proofs/kernel/arithmetic/polynomial.hpp"

#include <algorithm>

#include "proofs/kernel/arithmetic/expansion.hpp"
#include "proofs/kernel/rejection.hpp"

namespace shuffleproof::kernel {

std::optional<Polynomial> polynomial_of(const syntax::Expression& expression, const mpz_class& shift, Budget& budget) {
  if (!mentions_n(expression)) return Polynomial{value_of(expression, 0, budget)};
  const std::optional<ClosedForm> form = any_closed_form_of(expression, 0, budget);
  if (!form || !is_polynomial(*form) || common_denominator(*form) != 1) return std::nullopt;
  Polynomial polynomial{0};
  for (const auto& [monomial, factor] : shifted(*form, shift, budget)) {
    polynomial.resize(monomial.degree + 1);
    polynomial.back() = factor.get_num();
  }
  return polynomial;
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
