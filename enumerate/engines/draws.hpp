// How many draws a shuffle makes. The cards play no part, so real decks are in reach.
// The graph must be finished and free of faults. Both calls throw Undecided for work that cannot fit.
#pragma once

#include <gmpxx.h>

#include <cstdint>

#include "enumerate/graph/graph.hpp"

namespace shuffleproof {

mpq_class expected_draws(const Graph& graph);

mpq_class chance_of_at_most(const Graph& graph, std::uint64_t draws);

}  // namespace shuffleproof
