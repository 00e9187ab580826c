#include "enumerate/graph/faults.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "enumerate/graph/components.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

// For each component from which nothing but draws can be reached: a draw in the loop where its paths are caught.
std::vector<std::optional<NodeId>> find_traps(const Graph& graph, const Components& components) {
  std::vector<std::optional<NodeId>> traps(components.size());
  for (std::uint32_t component = 0; component < components.size(); ++component) {
    bool escapes = false;
    NodeId caught_at = components.members(component).front();
    for (const NodeId node : components.members(component)) {
      const NodeKind kind = graph.nodes[node].kind;
      escapes |= kind != NodeKind::draw && kind != NodeKind::start;
      for (const Edge& edge : graph.edges_of(node)) {
        const std::uint32_t next = components.of(edge.target);
        if (next == component) continue;
        escapes |= !traps[next];
        caught_at = traps[next].value_or(caught_at);
      }
    }
    if (!escapes) traps[component] = caught_at;
  }
  return traps;
}

}  // namespace

std::optional<FaultPath> find_fault(const Graph& graph) {
  const Components components(graph);
  if (graph.faults.empty() && !components.has_loops()) return std::nullopt;
  const std::vector<std::optional<NodeId>> traps = find_traps(graph, components);

  struct Arrival {
    NodeId from = Graph::start;
    const Edge* by = nullptr;
  };
  std::vector<Arrival> arrivals(graph.nodes.size());
  std::vector<NodeId> queue{Graph::start};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const NodeId node = queue[next];
    const std::optional<NodeId> trap = traps[components.of(node)];
    if (trap || graph.nodes[node].kind == NodeKind::fault) {
      FaultPath path{.chance = 1};
      path.fault = trap ? Fault{FaultKind::endless, graph.nodes[*trap].place,
                                "no draw leads out of this loop, so the shuffle never ends",
                                "check the range of the draw against the test that ends the loop, and that any flags "
                                "start out clear"}
                        : graph.faults[graph.nodes[node].fault];
      for (Arrival step = arrivals[node]; step.from != Graph::start; step = arrivals[step.from]) {
        path.draws.push_back(step.by->draws.first);
        path.chance *= graph.chances[step.by->chance];
      }
      std::ranges::reverse(path.draws);
      return path;
    }
    for (const Edge& edge : graph.edges_of(node)) {
      if (arrivals[edge.target].by != nullptr) continue;
      arrivals[edge.target] = {node, &edge};
      queue.push_back(edge.target);
    }
  }
  return std::nullopt;
}

std::string describe(const FaultPath& path) {
  const std::string message = path.problem().message();
  if (path.draws.empty()) return message + " (before any draw)";
  std::string in_all;
  if (path.any_fault == 1) {
    in_all = "; every run fails";
  } else if (path.any_fault && *path.any_fault != path.chance) {
    in_all = "; in all, a run fails with chance " + readable(*path.any_fault);
  }
  return fmt::format("{} (after the draw{} {}: a path with chance {}{})", message, path.draws.size() > 1 ? "s" : "",
                     fmt::join(path.draws, ","), readable(path.chance), in_all);
}

}  // namespace shuffleproof
