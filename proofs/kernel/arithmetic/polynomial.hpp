// Polynomials in n, and the lemma on which both coprime rules rest.
#pragma once

#include <gmpxx.h>

#include <optional>
#include <vector>

#include "proofs/kernel/arithmetic/values.hpp"
#include "proofs/kernel/proof.hpp"

namespace shuffleproof::kernel {

using Polynomial = std::vector<mpz_class>;  // the constant first; never empty

// The expression as a polynomial in x, where n = x + shift. None if it is not one, or is of too high a degree.
std::optional<Polynomial> polynomial_of(const syntax::Expression& expression, const mpz_class& shift, Budget& budget);

// Then it is never negative from x = 0 on.
bool has_no_negative_term(const Polynomial& polynomial);

// Throws a Rejection unless the factor lies between 2 and n at all the sizes.
void require_factor_of_factorial(const Factor& factor, const SizeRange& sizes);

// Throws a Rejection unless the factor is coprime to the polynomial in n at every n.
void require_coprime(const Factor& factor, const Polynomial& polynomial);

}  // namespace shuffleproof::kernel
