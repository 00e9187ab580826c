// The decision tree: a fork for each draw, the cards after it, and a leaf for each path.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "enumerate/engines/trace.hpp"
#include "report/figures/canvas.hpp"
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

// It must not be a failure.
Figure draw_tree(const TreeResult& result);

// "#77aadd": light enough to bear dark lettering. Past three cards, orders with the same first card share a hue.
std::string colour_of(const Order& order);

}  // namespace shuffleproof
