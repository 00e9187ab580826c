// Reads the command line.
#pragma once

#include <optional>

#include "cli/invocation.hpp"

namespace shuffleproof {

// None if it asked only for help or the version, which has been written. Throws InputError for wrong usage.
std::optional<Invocation> read_arguments(int count, char** arguments, Output& standard_output);

}  // namespace shuffleproof
