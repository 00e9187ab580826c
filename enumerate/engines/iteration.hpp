// Follows all the paths of a small deck at once, one draw at a time: power iteration on its OrderChain.
// It serves retry loops that pass through too many orders to be solved by elimination.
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

// For a graph that needs iteration and was not solved by it. Throws Undecided if elimination would only meet its limit.
void require_elimination_in_reach(const Graph& graph);

// Minimal polynomial extrapolation. Take the chances after 0, 1, 2, ... draws, and their weighted mean. If all
// the paths that are still running cancel out, then what is left is the exact chance of each order in the end.
struct Extrapolated {
  std::vector<mpz_class> weights;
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
std::optional<EarlyExcess> find_excess(const Graph& graph);

}  // namespace shuffleproof
