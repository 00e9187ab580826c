// The graph as the engines want it: without cycles, and in whole numbers.
//
// Each stage stands for a table of whole numbers, proportional to the chances of the orders at one node. The first
// holds a single 1, and each later one is the sum over its arcs of the source's table, moved and multiplied. The
// multipliers into a stage share no factor, which keeps the numbers as small as the graph allows.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <vector>

#include "enumerate/graph/graph.hpp"

namespace shuffleproof {

using StageId = std::uint32_t;

struct Arc {
  StageId source;
  MoveId move;
  mpz_class multiplier;
};

struct Stage {
  std::vector<Arc> arcs;  // in ascending order of source
  mpz_class sum;          // of its table
  StageId last_use = 0;   // the last stage that has an arc from it
};

struct Flow {
  int cards = 0;
  std::vector<Stage> stages;  // each after its sources; the last is the end
  std::vector<Move> moves;

  const mpz_class& total() const { return stages.back().sum; }

  // The most that the tables alive at one time take, given what each takes.
  mpz_class peak_of(const std::vector<mpz_class>& table_sizes) const;
};

enum class Folding {
  none,        // a stage for each node
  single_arcs  // a node with one way in has no table of its own: its move joins those after it
};

// The graph must be finished and free of faults. Throws Undecided if a retry loop is too large.
Flow flow_of(const Graph& graph, Folding folding);

}  // namespace shuffleproof
