// The value of one side of a claim at one n: in full, or as a product that is never multiplied out.
#pragma once

#include <gmpxx.h>

#include <cstdint>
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
mpz_class power_of(const mpz_class& base, const mpz_class& exponent, Budget& budget);

// From 0 to |divisor| - 1, without multiplying the dividend out. The divisor must not be 0.
mpz_class remainder_of(const Product& dividend, const Product& divisor, Budget& budget);

bool is_prime(std::int64_t number);

}  // namespace shuffleproof::kernel
