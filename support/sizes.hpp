// The sizes that -n names.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace shuffleproof {

struct SizeRange {
  std::int64_t first = 1;
  std::optional<std::int64_t> last;  // none for "every n from first"
  bool operator==(const SizeRange&) const = default;
};

// Without the sizes below `least`, unless it has no others.
inline SizeRange from_least(SizeRange sizes, std::int64_t least) {
  if (sizes.first < least && sizes.last.value_or(least) >= least) sizes.first = least;
  return sizes;
}

// Reads "9", "3..9" or "3..". Throws InputError.
SizeRange parse_sizes(std::string_view text);

}  // namespace shuffleproof
