// Finds the operands whose order of evaluation C and C++ leave open, such as the arguments of a call.
#pragma once

#include "languages/c/interpreter/ir/program.hpp"

namespace shuffleproof::c {

// Fills in Body::unordered, with only those operands of which one may write what another uses.
void find_unordered_operands(Program& program, Body& body, bool is_cpp);

}  // namespace shuffleproof::c
