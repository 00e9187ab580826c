// Text to syntax trees. Each call throws InputError with the place, the cause, the remedy and the line, and Undecided
// for input past a limit.
#pragma once

#include <string_view>
#include <vector>

#include "languages/pseudocode/syntax.hpp"

namespace shuffleproof {

struct EditSite;

syntax::Program parse_program(std::string_view name, std::string_view text, std::vector<EditSite>* sites = nullptr,
                              std::vector<std::string>* warnings = nullptr);

// One side of a divisibility claim: numbers, names, brackets, + - * / % ^ ** !, C(n, k) and products written as 2n.
syntax::Expression parse_arithmetic(std::string_view name, std::string_view text);

// A question about the final deck: an expression with place, count, sum, all and any, and without draws.
syntax::Expression parse_question(std::string_view name, std::string_view text);

}  // namespace shuffleproof
