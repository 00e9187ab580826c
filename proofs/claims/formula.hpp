// Formulas as plain text, in the notation of claims: "3^(2n+1) + 2^(n+2)".
#pragma once

#include <gmpxx.h>

#include <string>
#include <string_view>
#include <vector>

#include "proofs/kernel/arithmetic/expansion.hpp"

namespace shuffleproof {

std::string formula(const syntax::Expression& expression);
std::string formula(const kernel::ClosedForm& form);
std::string formula(const kernel::Line& line);

// A whole multiple of something; of 1, if there is no text.
struct Multiple {
  mpz_class factor;
  std::string text;
};
std::string formula(const std::vector<Multiple>& sum);

// Fit to be a factor, or the base of a power: in brackets, unless it is a single number or letter.
std::string bracketed(std::string_view text);

// "a", "a and b", "a, b and c"
std::string listed(const std::vector<std::string>& items);

}  // namespace shuffleproof
