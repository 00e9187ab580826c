// The few operations on which the libraries in library/ are built.
#pragma once

#include <string_view>

namespace shuffleproof::scripted {

// For Op::primitive. Throws std::logic_error if none has this name and so many arguments.
int primitive_number(std::string_view name, int arguments);

}  // namespace shuffleproof::scripted
