// Recognises in a graph a single loop of swaps whose draws have the wrong range, and says which range is right. This is
// the remedy for real code, whose text is not edited.
#pragma once

#include <optional>
#include <string>

#include "enumerate/graph/graph.hpp"

namespace shuffleproof {

// How a loop that swaps each position in turn with a partner should draw that partner.
struct WrongRange {
  int line = 0;                 // of the draw
  int first = 0;                // the position at which the loop starts, from 0
  int step = 1;                 // or -1
  bool reaches_top = false;     // the right range is from the position to the last; otherwise from the first to it
  bool always_may_stay = true;  // if not, the swap has not been seen to be harmless when a position draws itself
};

// None unless the graph shows that the right range gives Fisher-Yates: the loop swaps each position in turn with a
// partner that one line draws evenly, and does nothing else to the deck.
std::optional<WrongRange> wrong_range_in(const Graph& graph);

// That in words. With `is_fixed_size`, positions are given as numbers, and otherwise in terms of n.
std::optional<std::string> range_remedy(const Graph& graph, bool is_fixed_size);

}  // namespace shuffleproof
