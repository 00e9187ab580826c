// Reads the bound of a parameter such as `int deck[52]`, which neither the code nor the debug information keeps.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "languages/shuffle.hpp"

namespace shuffleproof::c {

// None if it is declared with no constant bound. This runs clang again.
std::optional<std::uint32_t> declared_bound(const Source& source, const std::string& function,
                                            const std::string& parameter);

}  // namespace shuffleproof::c
