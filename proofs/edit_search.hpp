// Searches the small edits of a program for one that the kernel proves uniform.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "languages/shuffle.hpp"
#include "support/resources.hpp"
#include "support/sizes.hpp"

namespace shuffleproof {

struct Mended {
  std::string remedy;   // the edit in words, and the sizes at which it was proved
  std::string program;  // the whole text
};

// Tries each edit alone, and then two bounds at a time, as far as a little work allows. The mended program is uniform
// at the size that failed, and is not found to fail at any size that was asked about, or for a few cards.
std::optional<Mended> mend(Shuffle& shuffle, const std::optional<SizeRange>& asked, std::int64_t failing_size,
                           const Resources& resources);

// Whether the program has no fault at this size once its positions count from the other of 0 and 1.
bool is_sound_from_other_origin(const Shuffle& shuffle, int cards, const Resources& resources);

}  // namespace shuffleproof
