// Reads one side of a claim at every n from `first` on. Each call that returns has shown that the expression has a
// value at all those sizes; otherwise it throws a Rejection.
#pragma once

#include <gmpxx.h>

#include <optional>

#include "proofs/kernel/arithmetic/closed_form.hpp"

namespace shuffleproof::kernel {

// A form that equals the expression. The second call returns none in place of a Rejection.
ClosedForm closed_form_of(const syntax::Expression& expression, const mpz_class& first, Budget& budget);
std::optional<ClosedForm> any_closed_form_of(const syntax::Expression& expression, const mpz_class& first,
                                             Budget& budget);

// slope * n + offset
struct Line {
  mpz_class slope;
  mpz_class offset;
  mpz_class at(const mpz_class& n) const { return slope * n + offset; }
  bool is_never_negative(const mpz_class& first) const { return slope >= 0 && at(first) >= 0; }
  bool operator<(const Line& other) const { return slope != other.slope ? slope < other.slope : offset < other.offset; }
};
Line line_of(const syntax::Expression& expression, const mpz_class& first, Budget& budget);
ClosedForm form_of(const Line& line);

// A number, 0 or more, that the expression never falls below.
mpz_class lower_bound(const syntax::Expression& expression, const mpz_class& first, Budget& budget);

void require_not_negative(bool is_shown);

}  // namespace shuffleproof::kernel
