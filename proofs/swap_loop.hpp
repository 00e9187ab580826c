// Recognises in a graph a single loop of swaps whose draws have the wrong range, and says which range is right. This is
// the remedy for real code, whose text is not edited.
#pragma once

#include <optional>
#include <string>

#include "enumerate/graph/graph.hpp"

namespace shuffleproof {

// None unless the graph shows that following it gives Fisher-Yates: the loop swaps each position in turn with a partner
// that one line draws evenly, and does nothing else to the deck. With `is_fixed_size`, positions are given as numbers,
// and otherwise in terms of n.
std::optional<std::string> range_remedy(const Graph& graph, bool is_fixed_size);

}  // namespace shuffleproof
