// What the states of one exploration leave out, on the guess that no path needs it.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "languages/c/interpreter/ir/code.hpp"

namespace shuffleproof::c {

// How much of one field of an object the states keep, at one place in the code. It starts at nothing, and rises each
// time that a path misses what was left out.
enum class Keep : std::uint8_t { nothing, what_is_unset, newest_copies, everything };

// The objects of one site, while the program stands at one place.
struct Occasion {
  const Site* site = nullptr;
  const Instruction* inner = nullptr;
  const Instruction* outer = nullptr;
  std::size_t fields = 0;  // on the heap, they become known only when a call is set up
  bool operator==(const Occasion&) const = default;
};

struct OccasionHash {
  std::size_t operator()(const Occasion& occasion) const {
    const std::hash<const void*> hash;
    return (hash(occasion.site) * 31 + hash(occasion.inner)) * 31 + hash(occasion.outer);
  }
};

struct Guesses {
  std::vector<Keep> keep;  // by Opaque::source
  std::unordered_map<Occasion, std::uint32_t, OccasionHash> of_first_field;
};

}  // namespace shuffleproof::c
