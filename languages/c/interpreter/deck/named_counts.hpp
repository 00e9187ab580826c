// Reads constants such as `#define DECK_SIZE 52` from the text, as the compiler leaves no trace of them.
#pragma once

#include <cstdint>
#include <set>
#include <string_view>

#include "languages/shuffle.hpp"

namespace shuffleproof::c {

// The values of the constants whose names suggest a count. Only numbers and their products are understood.
struct NamedCounts {
  std::set<std::uint32_t> in_function;
  std::set<std::uint32_t> in_file;
};

NamedCounts named_counts(const Source& source, std::string_view function);

}  // namespace shuffleproof::c
