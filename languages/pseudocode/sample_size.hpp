// Finds how many cards a program returns, so that nobody asks it for five cards out of three.
#pragma once

#include <optional>

#include "languages/pseudocode/liveness.hpp"
#include "languages/pseudocode/source_text.hpp"

namespace shuffleproof::language {

// The size of the result, if trial runs on two large decks agree on it. It chooses where the sizes start, and has no
// part in the verdict at any size.
std::optional<int> fixed_sample_size(const SourceText& source, const Code& code, const Liveness& liveness);

}  // namespace shuffleproof::language
