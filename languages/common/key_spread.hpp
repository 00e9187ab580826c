// How a sort key is spread over the values of the draw from which it is computed.
#pragma once

#include <gmpxx.h>

#include "languages/common/cases.hpp"

namespace shuffleproof::native {

// As in KeySort. Keys that are equally likely within the allowance are taken to be the values themselves.
struct KeySpread {
  mpz_class values;
  mpz_class most_alike = 1;
  mpq_class evened_out = 1;  // the figure for Allowance::ratio
};

// Throws Undecided for a term that is made in some other way than by conversions, one remainder, and scaling.
KeySpread spread_of(const Terms& terms, TermId key, const Progression& draw, bool has_allowance);

// Of an integer term, taken as signed. False if that is not plain to see.
bool is_never_negative(const Terms& terms, TermId term, const Progression& draw);

}  // namespace shuffleproof::native
