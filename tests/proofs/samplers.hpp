// Samplers and derangements that several tests use. Each sampler has a parameter k.
#pragma once

#include <string>

#include "tests/proofs/programs.hpp"

namespace shuffleproof::testing {

inline std::string partial_shuffle(const std::string& draw = "random(i, n - 1)") {
  return "param k = 2; for i = 0 to k - 1 { swap a[i], a[" + draw + "] }\n";
}
inline std::string reservoir(const std::string& draw = "random(0, i)", const std::string& test = "j < k") {
  return "param k = 2; for i = k to n - 1 { j = " + draw + "; if " + test + " { a[j] = a[i] } }\n";
}
inline std::string selection(const std::string& test = "random(1, n - i) <= k - taken") {
  return "param k = 2; array b; taken = 0\nfor i = 0 to n - 1 { if " + test +
         " { b[taken] = a[i]; taken = taken + 1 } }\nreturn b[0..k - 1]\n";
}

// Shuffles again until no card is in place.
inline std::string until_deranged(const std::string& shuffle = fisher_yates) {
  return "repeat {\n" + shuffle +
         "fixed = 0; for p = 0 to n - 1 { if a[p] == p + 1 { fixed = 1 } }\n} until fixed == 0\n";
}

// Each in turn draws another's name from a hat, and all start again if the last is stuck.
inline const std::string hat = R"(repeat {
    for i = 0 to n - 2 { repeat { j = random(i, n - 1) } until a[j] != i + 1; swap a[i], a[j] }
  } until a[n - 1] != n
)";

inline ShuffleOptions taking(std::int64_t k, Goal goal = Goal::set) {
  return {.parameters = {{"k", k}}, .take = k, .goal = goal};
}

}  // namespace shuffleproof::testing
