// Finds the nearest fault in a graph.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "enumerate/graph/graph.hpp"

namespace shuffleproof {

struct FaultPath {
  Fault fault;
  std::vector<std::int64_t> draws;     // lead to the fault, or to a draw from which no end can be reached
  mpq_class chance;                    // of taking the same edges as these draws
  std::optional<mpq_class> any_fault;  // the chance that a run fails in any way, if that has been worked out

  Problem problem() const { return {.place = fault.place, .cause = fault.cause, .remedy = fault.remedy}; }
};

// The fault with the fewest draws, and of those the least draws. Works on unfinished graphs too.
std::optional<FaultPath> find_fault(const Graph& graph);

// "line 3: <cause> (after the draws 0,2: a path with chance 1/9; every run fails)"
std::string describe(const FaultPath& path);

}  // namespace shuffleproof
