// Builds the graph of a shuffle from its machine.
#pragma once

#include <functional>
#include <optional>

#include "enumerate/graph/graph.hpp"
#include "enumerate/graph/machine.hpp"

namespace shuffleproof {

enum class Effort {
  full,   // up to the limits: a few seconds at worst
  glance  // a fiftieth of that, for work that is done on the side
};

// Another way to a graph, which is tried once if exploring grows large or meets a limit, and has found no fault.
using Shortcut = std::function<std::optional<Graph>()>;

// Time and memory grow with the number of edges. At a limit the graph comes back unfinished, after a depth-first
// search for a fault; it may also be left unfinished once a fault has been found.
// An unfinished graph is then extended along `lead`, the draws of a path that is said to be faulty.
Graph explore(Machine& machine, int cards, Effort effort, std::uint64_t memory_bytes,
              const std::vector<std::int64_t>* lead = nullptr, Shortcut shortcut = {});

}  // namespace shuffleproof
