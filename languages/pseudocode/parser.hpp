// Text to syntax trees. Both calls throw InputError as "name:line:column: cause; remedy", followed by the line and a
// caret, and Undecided for input past a limit.
#pragma once

#include <string_view>

#include "languages/pseudocode/syntax.hpp"

namespace shuffleproof {

syntax::Program parse_program(std::string_view name, std::string_view text);

// One side of a divisibility claim: numbers, n, brackets, + - * / % ^ ** ! and products written as 2n.
syntax::Expression parse_arithmetic(std::string_view name, std::string_view text);

}  // namespace shuffleproof
