// How many draws a shuffle makes, and whether it ends. The cards play no part, so real decks are in reach.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>

#include "enumerate/graph/graph.hpp"

namespace shuffleproof {

// The graph must be finished and free of faults. Both calls throw Undecided for work that cannot fit.
mpq_class expected_draws(const Graph& graph);
mpq_class chance_of_at_most(const Graph& graph, std::uint64_t draws);

// That a run meets any fault, or never ends. None if the graph is unfinished, or the work is past a limit.
std::optional<mpq_class> chance_of_fault(const Graph& graph);

}  // namespace shuffleproof
