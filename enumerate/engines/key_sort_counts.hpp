// The summary of a stable sort by random keys, or of riffles, from a closed form (Bayer and Diaconis, 1992).
//
// With m keys, an order comes up if the keys along it never fall, and rise at each of its d descents. That is
// C(m + n - 1 - d, n) of the m^n paths, and the Eulerian numbers say how many orders have d descents.
#pragma once

#include "enumerate/engines/count.hpp"
#include "enumerate/graph/key_sort.hpp"

namespace shuffleproof {

// Whether the sort is stable, its keys are equally likely, and the numbers are within the limits.
bool can_count(const KeySort& sort, int cards);

// All but the table, with the one likeliest order. Takes n^2 operations on numbers as long as n!.
Counts count_key_sort(const KeySort& sort, int cards);

}  // namespace shuffleproof
