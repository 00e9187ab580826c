// The paths of a shuffle with the cards after each draw, for a tree that is small enough to show.
#pragma once

#include <optional>
#include <vector>

#include "enumerate/engines/trace.hpp"
#include "report/result.hpp"

namespace shuffleproof {

struct Leaf {
  Trace trace;
  Order order;
  mpq_class chance;  // with that of any failed tries, which the trace leaves out
};

struct PathTree {
  std::vector<Leaf> leaves;  // in lexicographic order of their draws
  bool leaves_out_tries = false;
  std::optional<Order> lit;  // the paths to other orders are faint, or absent if they would be too many
};

using TreeResult = Result<PathTree>;

// The graph must be the machine's, finished and free of faults. Throws Undecided for a tree too large to draw.
PathTree tree_of(const Graph& graph, Machine& machine, std::size_t most_leaves, std::optional<Order> lit = {});

}  // namespace shuffleproof
