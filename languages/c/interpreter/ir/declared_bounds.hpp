// Reads the bound of a parameter such as `int deck[52]`, which neither the code nor the debug information keeps.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "languages/c/interpreter/ir/compiler.hpp"

namespace shuffleproof::c {

// None if it is declared with no constant bound. This runs clang again.
std::optional<std::uint32_t> declared_bound(const Translation& source, const std::string& function,
                                            const std::string& parameter);

}  // namespace shuffleproof::c
