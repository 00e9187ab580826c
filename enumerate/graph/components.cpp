#include "enumerate/graph/components.hpp"

#include <algorithm>

namespace shuffleproof {

// Tarjan's algorithm, without recursion, since a graph can be a million nodes deep.
Components::Components(const Graph& graph) {
  constexpr std::uint32_t none = UINT32_MAX;
  struct Visit {
    NodeId node;
    std::size_t next_edge = 0;
  };
  component_of_.assign(graph.nodes.size(), none);
  std::vector<std::uint32_t> depth(graph.nodes.size(), none);  // in `open`
  std::vector<std::uint32_t> lowest(graph.nodes.size());
  std::vector<NodeId> open;
  std::vector<Visit> path;
  const auto enter = [&](NodeId node) {
    depth[node] = lowest[node] = static_cast<std::uint32_t>(open.size());
    open.push_back(node);
    path.push_back({node});
  };

  enter(Graph::start);
  while (!path.empty()) {
    const NodeId node = path.back().node;
    const std::span<const Edge> edges = graph.edges_of(node);
    if (path.back().next_edge < edges.size()) {
      const NodeId target = edges[path.back().next_edge].target;
      if (depth[target] == none) {
        enter(target);
        continue;
      }
      if (component_of_[target] == none) lowest[node] = std::min(lowest[node], lowest[target]);
      ++path.back().next_edge;
      continue;
    }
    path.pop_back();
    if (lowest[node] != depth[node]) continue;
    const std::span<const NodeId> component = std::span(open).subspan(depth[node]);
    for (const NodeId member : component) component_of_[member] = size();
    members_.insert(members_.end(), component.begin(), component.end());
    starts_.push_back(members_.size());
    is_loop_.push_back(std::ranges::any_of(edges, [&](const Edge& edge) { return of(edge.target) == of(node); }));
    open.resize(depth[node]);
  }
}

bool Components::has_loops() const { return std::find(is_loop_.begin(), is_loop_.end(), true) != is_loop_.end(); }

}  // namespace shuffleproof
