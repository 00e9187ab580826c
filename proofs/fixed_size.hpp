// Finds the size of deck that a program was written for, where it has numbers such as 51 in place of n.
#pragma once

#include <optional>

#include "languages/shuffle.hpp"

namespace shuffleproof {

// The fewest cards on which the program stays inside its arrays. None if it uses n, if two cards are enough, or if it
// is real code, whose front end finds its size. This only proposes a size to check: no verdict rests on it.
std::optional<int> fixed_size(Shuffle& shuffle);

}  // namespace shuffleproof
