// Closed forms: sums of polynomials in n times powers c^n, with rational coefficients. They are the sequences that obey
// a linear recurrence with whole roots, so a few values in a row settle a question about all of them.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <map>
#include <vector>

#include "proofs/kernel/arithmetic/values.hpp"

namespace shuffleproof::kernel {

// n^degree * base^n, where the base is not 0. The one that grows faster is the greater.
struct Monomial {
  mpz_class base = 1;
  std::size_t degree = 0;
  bool operator==(const Monomial&) const = default;
  bool operator<(const Monomial& other) const;
};

using ClosedForm = std::map<Monomial, mpq_class>;  // no coefficient is 0

// These throw a Rejection for a form past the limits on its degree and its terms.
ClosedForm constant_form(const mpq_class& value);
ClosedForm sum(ClosedForm left, const mpq_class& factor, const ClosedForm& right,
               Budget& budget);  // left + factor*right
ClosedForm product(const ClosedForm& left, const ClosedForm& right, Budget& budget);
ClosedForm power(const ClosedForm& base, const mpz_class& exponent, Budget& budget);
ClosedForm binomial(const ClosedForm& top, const mpz_class& bottom, Budget& budget);
ClosedForm shifted(const ClosedForm& form, const mpz_class& shift, Budget& budget);  // with n + shift for n
ClosedForm with_positive_lead(const ClosedForm& form, Budget& budget);               // the form or its negative

// dividend = quotient * divisor + remainder
struct Division {
  ClosedForm quotient;
  ClosedForm remainder;
};
Division long_division(ClosedForm dividend, const ClosedForm& divisor, Budget& budget);

mpq_class value_at(const ClosedForm& form, const mpz_class& n, Budget& budget);
mpq_class coefficient(const ClosedForm& form, std::size_t degree);  // of n^degree
mpz_class common_denominator(const ClosedForm& form);
bool is_polynomial(const ClosedForm& form, std::size_t greatest_degree = limits::claim_degree);

// The roots of the form's recurrence, with repeats: each base, once more than its greatest degree.
std::vector<mpz_class> roots_of(const ClosedForm& form);

// The sizes first, first + step, first + 2*step and so on. The first is 0 or more.
struct Progression {
  mpz_class first;
  mpz_class step = 1;
};

// Whether the form is a whole number at all these sizes.
bool is_whole(const ClosedForm& form, const Progression& sizes, Budget& budget);

// Whether the form is shown to be 0 or more from `first` on. It then never decreases either.
bool is_never_negative(ClosedForm form, const mpz_class& first, Budget& budget);
bool is_positive(const ClosedForm& form, const mpz_class& first, Budget& budget);

}  // namespace shuffleproof::kernel
