// Faulty, by a path. The draws lead to a fault, or to a node from which no end can be reached.
#include <algorithm>

#include "proofs/kernel/rules.hpp"

namespace shuffleproof::kernel {
namespace {

bool contains(const DrawRun& run, std::int64_t value) {
  const mpz_class distance = mpz_class(value) - run.first;
  if (distance == 0) return true;
  return run.step != 0 && distance % run.step == 0 && distance / run.step > 0 && distance / run.step < run.count;
}

// An unexplored node may lead to the end, for all that is known.
bool may_end(const Graph& graph, NodeId from) {
  std::vector<bool> seen(graph.nodes.size());
  std::vector<NodeId> queue{from};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const NodeId node = queue[next];
    if (node == Graph::end || graph.nodes[node].kind == NodeKind::unexplored) return true;
    for (const Edge& edge : graph.edges_of(node)) {
      if (!seen[edge.target]) queue.push_back(edge.target);
      seen[edge.target] = true;
    }
  }
  return false;
}

}  // namespace

Conclusion derive(const Path& rule, const Context& context) {
  const Graph& graph = context.graph();
  const auto follow = [&](NodeId node, const auto& fits) {
    const auto edges = graph.edges_of(node);
    const auto edge = std::find_if(edges.begin(), edges.end(), fits);
    if (edge == edges.end() && graph.nodes[node].kind == NodeKind::unexplored) {
      throw Undecided(graph.unfinished.value_or(Problem{.cause = "the graph is unfinished"}));
    }
    require(edge != edges.end(), Premise::draw_possible, "a draw is not one that the shuffle can make there");
    return edge->target;
  };
  NodeId node = follow(Graph::start, [](const Edge&) { return true; });
  for (const std::int64_t value : rule.draws) {
    node = follow(node, [&](const Edge& edge) { return contains(edge.draws, value); });
  }
  require(!may_end(graph, node), Premise::path_faults, "after these draws the shuffle may still end well");
  return {Outcome::faulty};
}

}  // namespace shuffleproof::kernel
