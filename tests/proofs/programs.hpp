// Programs that several tests use, and short ways to check them.
#pragma once

#include <string>

#include "proofs/check.hpp"
#include "tests/enumerate/shuffles.hpp"

namespace shuffleproof::testing {

// Each ends in a newline, so that they can be joined.
inline const std::string fisher_yates = "for i = n - 1 downto 1 { swap a[i], a[random(0, i)] }\n";
inline const std::string sattolo = "for i = n - 1 downto 1 { swap a[i], a[random(0, i - 1)] }\n";
inline const std::string naive = "for i = 0 to n - 1 { swap a[i], a[random(0, n - 1)] }\n";
inline const std::string cut = "for t = 1 to random(0, n - 1) { move a[0] to n - 1 }\n";
inline const std::string with_flags = R"(array b; array used
  for i = 0 to n - 1 { repeat { j = random(0, n - 1) } until used[j] == 0; used[j] = 1; b[i] = a[j] }
  for i = 0 to n - 1 { a[i] = b[i] }
)";
// Fisher-Yates that leaves its first draw in `first`.
inline const std::string remembering = R"(first = 0
  for i = n - 1 downto 1 { j = random(0, i); if i == n - 1 { first = j }; swap a[i], a[j] }
)";

inline CheckResult checked(const std::string& name_or_program, const std::string& sizes = "",
                           const ShuffleOptions& options = {}) {
  const Resources resources;
  return check_shuffle(*shuffle_of(name_or_program, options),
                       sizes.empty() ? std::nullopt : std::optional(parse_sizes(sizes)), resources);
}

// "biased 3.."
inline std::string verdict_of(const std::string& name_or_program, const std::string& sizes = "",
                              const ShuffleOptions& options = {}) {
  const CheckResult result = checked(name_or_program, sizes, options);
  return std::string(name_of(result.verdict)) + " " + result.sizes;
}

}  // namespace shuffleproof::testing
