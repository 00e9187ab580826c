// The value of one side of a claim at one n: in full, or as a product that is never multiplied out.
#pragma once

#include <gmpxx.h>

#include <vector>

#include "languages/pseudocode/syntax.hpp"
#include "proofs/kernel/budget.hpp"

namespace shuffleproof::kernel {

// base^exponent, or (base!)^exponent. The base is at least 2, and the exponent at least 1.
struct Term {
  bool is_factorial;
  mpz_class base;
  mpz_class exponent;
};

struct Product {
  int sign = 1;  // 0 for the number 0, which has no terms
  std::vector<Term> terms;
};

bool mentions_n(const syntax::Expression& expression);

// These throw a Rejection where there is no value (division by zero, a negative exponent or factorial), and
// Undecided for a number past the limit.
Product product_of(const syntax::Expression& expression, const mpz_class& n, Budget& budget);
mpz_class value_of(const syntax::Expression& expression, const mpz_class& n, Budget& budget);
mpz_class value_of(const Product& product, Budget& budget);

}  // namespace shuffleproof::kernel
