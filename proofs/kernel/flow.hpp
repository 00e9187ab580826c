// A graph that has been shown to be free of faults, with its retry loops solved and its chances made whole numbers.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <set>
#include <vector>

#include "enumerate/graph/graph.hpp"

namespace shuffleproof::kernel {

struct Arc {
  const Move* move;
  mpz_class weight;
};

// All the arcs from one node to another.
struct Bundle {
  std::size_t target;
  std::vector<Arc> arcs;
  mpz_class weight;  // their sum
};

// The chance of a path is the product of its weights, divided by the total. Between two nodes that every path
// passes, chances are likewise in proportion to products of weights.
struct Flow {
  // The graph must outlive the flow. Throws a Rejection if it can fault, and Undecided if it is unfinished.
  Flow(const Graph& graph, std::uint64_t memory_bytes);
  Flow(const Flow&) = delete;
  Flow& operator=(const Flow&) = delete;

  std::size_t cards;
  std::vector<std::vector<Bundle>> nodes;  // the start is first and the end is last, and arcs lead forwards
  std::vector<std::size_t> gates;          // the nodes that every path passes, the start and the end among them
  mpz_class total = 1;

 private:
  std::set<Move> loop_moves_;  // the moves that solving made
};

}  // namespace shuffleproof::kernel
