// The small edits that could mend a slip in a program. Whether one does is for the kernel to say.
#pragma once

#include <vector>

#include "languages/common/edit.hpp"
#include "languages/shuffle.hpp"

namespace shuffleproof {

// The likeliest first. Each puts something near in the place of a bound, an index, a value or a comparison, or changes
// the origin, or returns another array.
std::vector<Edit> small_edits_of_program(const Source& source);

}  // namespace shuffleproof
