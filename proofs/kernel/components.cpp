#include "proofs/kernel/components.hpp"

#include <algorithm>
#include <cstdint>

#include "proofs/kernel/rejection.hpp"

namespace shuffleproof::kernel {
namespace {

constexpr std::size_t unset = SIZE_MAX;

void require_permutations(const Graph& graph) {
  std::vector<bool> filled(static_cast<std::size_t>(graph.cards));
  for (const Move& move : graph.moves) {
    for (const Shift& shift : move) {
      require(shift.to < graph.cards && !filled[shift.to], Premise::graph_well_formed, "a move fills a slot twice");
      filled[shift.to] = true;
    }
    for (const Shift& shift : move) {
      require(shift.from < graph.cards && filled[shift.from], Premise::graph_well_formed, "a move loses a card");
      filled[shift.from] = false;
    }
  }
}

void require_sound_node(const Graph& graph, NodeId node) {
  const NodeKind kind = graph.nodes[node].kind;
  require(kind != NodeKind::fault, Premise::no_fault, "the shuffle can reach a fault");
  if (kind == NodeKind::unexplored)
    throw Undecided(graph.unfinished.value_or(Problem{.cause = "the graph is unfinished"}));
  mpq_class sum;
  for (const Edge& edge : graph.edges_of(node)) {
    require(graph.chances[edge.chance] > 0, Premise::graph_well_formed, "an edge has no chance");
    sum += graph.chances[edge.chance];
  }
  require(sum == (node == Graph::end ? 0 : 1), Premise::graph_well_formed, "the chances of a draw do not add up to 1");
}

// Tarjan's algorithm, on a stack of its own since a graph can be a million nodes deep.
Components strong_components(const Graph& graph) {
  struct Visit {
    NodeId node;
    std::size_t height;  // of `open` when the node was met, which serves as its number
    std::size_t next_edge = 0;
  };
  Components result{.of_node = std::vector(graph.nodes.size(), unset)};
  std::vector<std::size_t> lowest(graph.nodes.size(), unset);
  std::vector<NodeId> open;
  std::vector<Visit> path;
  const auto enter = [&](NodeId node) {
    require_sound_node(graph, node);
    lowest[node] = open.size();
    path.push_back({node, open.size()});
    open.push_back(node);
  };
  enter(Graph::start);
  while (!path.empty()) {
    Visit& visit = path.back();
    if (const auto edges = graph.edges_of(visit.node); visit.next_edge < edges.size()) {
      const NodeId target = edges[visit.next_edge].target;
      if (lowest[target] == unset) {
        enter(target);
        continue;
      }
      if (result.of_node[target] == unset) lowest[visit.node] = std::min(lowest[visit.node], lowest[target]);
      ++visit.next_edge;
      continue;
    }
    if (lowest[visit.node] == visit.height) {
      result.members.emplace_back(open.begin() + static_cast<std::ptrdiff_t>(visit.height), open.end());
      for (const NodeId member : result.members.back()) result.of_node[member] = result.members.size() - 1;
      open.resize(visit.height);
    }
    path.pop_back();
  }
  std::reverse(result.members.begin(), result.members.end());
  for (std::size_t& component : result.of_node) {
    if (component != unset) component = result.members.size() - 1 - component;
  }
  return result;
}

}  // namespace

Components fault_free_components(const Graph& graph) {
  require_permutations(graph);
  Components components = strong_components(graph);
  // If every component but the end can be left, then the end can be reached from everywhere.
  for (const std::vector<NodeId>& members : components.members) {
    bool leaves = members.front() == Graph::end;
    for (const NodeId node : members) {
      for (const Edge& edge : graph.edges_of(node))
        leaves |= components.of_node[edge.target] != components.of_node[node];
    }
    require(leaves, Premise::always_ends, "the shuffle can enter a loop that it never leaves");
  }
  return components;
}

}  // namespace shuffleproof::kernel
