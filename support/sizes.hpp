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

// Reads "9", "3..9" or "3..". Throws InputError.
SizeRange parse_sizes(std::string_view text);

}  // namespace shuffleproof
