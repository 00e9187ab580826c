// Follows all the paths of a small deck at once, one draw at a time: power iteration on the Markov chain whose states
// are a node and an order. It serves retry loops that pass through too many orders to be solved by elimination.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "enumerate/engines/outcome_space.hpp"

namespace shuffleproof {

// Whether the deck is small and a retry loop is large, so that iteration should be tried before elimination.
// Here and below, the graph must be finished and free of faults.
bool needs_iteration(const Graph& graph);

// Minimal polynomial extrapolation. Take the chances after 0, 1, 2, ... draws, times weights that add up to 1. If all
// the paths that are still running cancel out, then what is left is the exact chance of each order in the end.
struct Extrapolated {
  std::vector<mpq_class> weights;
  std::map<Order, mpq_class> chances;
  mpq_class expected_draws;
};

// Few weights are enough when a try does not depend on what the last one left. None if they are not, or at a limit.
std::optional<Extrapolated> extrapolate(const Graph& graph);

// An outcome that has had more than its fair share, from the paths of up to `depth` draws alone.
struct EarlyExcess {
  std::int64_t depth = 0;
  Order outcome;
};

// None at a limit, which is where a uniform shuffle ends up.
std::optional<EarlyExcess> find_excess(const Graph& graph, const OutcomeSpace& space);

}  // namespace shuffleproof
