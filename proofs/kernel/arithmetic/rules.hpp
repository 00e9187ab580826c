// The rules on arithmetic. Each returns what it shows at all the sizes of the claim, or throws a Rejection. The lemmas
// that they rest on are here too, since the working of a proof is made from the same figures.
#pragma once

#include <gmpxx.h>

#include <vector>

#include "proofs/kernel/arithmetic/closed_form.hpp"
#include "proofs/kernel/kernel.hpp"

namespace shuffleproof::kernel {

Outcome derive(const Exponents& rule, const ArithmeticSubject& subject, const Claim& claim, Budget& budget);
Outcome derive(const Coprime& rule, const ArithmeticSubject& subject, const Claim& claim, Budget& budget);
Outcome derive(const Periodic& rule, const ArithmeticSubject& subject, const Claim& claim, Budget& budget);
Outcome derive(const Quotient& rule, const ArithmeticSubject& subject, const Claim& claim, Budget& budget);
Outcome derive(const Congruence& rule, const ArithmeticSubject& subject, const Claim& claim, Budget& budget);
Outcome derive(const Lifting& rule, const ArithmeticSubject& subject, const Claim& claim, Budget& budget);
Outcome derive(const Landau& rule, const ArithmeticSubject& subject, const Claim& claim, Budget& budget);
Outcome derive(const PrimeBound& rule, const ArithmeticSubject& subject, const Claim& claim, Budget& budget);

// Of `exponents`: the truth at one n, be it prime or not.
Outcome outcome_at(const ArithmeticSubject& subject, const mpz_class& n, Budget& budget);

// Of `quotient`: what long division shows, where both forms are whole at the sizes.
Outcome outcome_by_division(const ClosedForm& divisor, const ClosedForm& dividend, const Progression& sizes,
                            Budget& budget);

// Of `congruence`: a form that is congruent to the dividend at the sizes, and how each power and factorial was removed.
struct Replacement {
  const syntax::Expression* part;
  ClosedForm form;
  int vanishing_power;  // the first that is a multiple of the divisor: of the base if `form` is 0, or of base^step - 1
};
struct Reduction {
  ClosedForm form;
  std::vector<Replacement> replacements;
};
Reduction reduced(const syntax::Expression& dividend, const ClosedForm& divisor, const Progression& sizes,
                  Budget& budget);

// Of `lifting`: from one n to the next, the factor by which the divisor grows and the one by which the exponents do.
struct Growth {
  mpz_class of_divisor;
  mpz_class of_exponents;
};
Growth growth_of(const ArithmeticSubject& subject, const mpz_class& first, Budget& budget);

// Of `landau`: the parts of a sum or difference, leaving a polynomial whole.
std::vector<const syntax::Expression*> summands_of(const syntax::Expression& expression, const mpz_class& first,
                                                   Budget& budget);

}  // namespace shuffleproof::kernel
