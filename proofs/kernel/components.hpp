// Shows that a graph is free of faults, and splits it into its retry loops.
#pragma once

#include <cstddef>
#include <vector>

#include "enumerate/graph/graph.hpp"

namespace shuffleproof::kernel {

// The strongly connected components that the start can reach. Edges between them lead forwards.
struct Components {
  std::vector<std::vector<NodeId>> members;
  std::vector<std::size_t> of_node;
};

// Throws a Rejection unless the graph is well formed, reaches no fault, and can reach the end from everywhere.
// Throws Undecided if a path leads to a part that was not explored.
Components fault_free_components(const Graph& graph);

}  // namespace shuffleproof::kernel
