#include "enumerate/engines/draws.hpp"

#include <fmt/core.h>

#include <map>

#include "enumerate/engines/loops.hpp"
#include "enumerate/graph/components.hpp"
#include "support/deadline.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

using Successors = std::map<NodeId, mpq_class>;

Successors successors_of(const Graph& graph, NodeId node) {
  Successors successors;
  for (const Edge& edge : graph.edges_of(node)) successors[edge.target] += graph.chances[edge.chance];
  return successors;
}

}  // namespace

mpq_class expected_draws(const Graph& graph) {
  const Components components(graph);
  LoopSolver solver(graph, nullptr);
  std::vector<mpq_class> entered(graph.nodes.size());  // the chance of coming to each node from outside its component
  entered[Graph::start] = 1;
  mpq_class expected;
  for (std::uint32_t component = components.size(); component-- > 0;) {
    poll_deadline();
    for (const NodeId node : components.members(component)) {
      const mpq_class chance = std::move(entered[node]);
      if (chance == 0) continue;
      if (components.is_loop(component)) {
        const LoopSolution loop = solver.solve(node, [&](NodeId other) { return components.of(other) == component; });
        expected += chance * loop.expected_draws;
        for (const auto& [exit, share] : loop.exits) entered[exit.node] += chance * share;
      } else {
        if (graph.nodes[node].kind == NodeKind::draw) expected += chance;
        for (const auto& [target, share] : successors_of(graph, node)) entered[target] += chance * share;
      }
    }
  }
  return expected;
}

mpq_class chance_of_at_most(const Graph& graph, std::uint64_t draws) {
  std::vector<Successors> successors(graph.nodes.size());
  for (NodeId node = 0; node < graph.nodes.size(); ++node) successors[node] = successors_of(graph, node);
  successors[Graph::end][Graph::end] = 1;

  // Where the paths are after each draw, as weights over one denominator.
  std::map<NodeId, mpz_class> weights{{successors[Graph::start].begin()->first, 1}};
  mpz_class denominator = 1;
  std::uint64_t work = 0;
  for (std::uint64_t made = 0; made < draws && (weights.size() > 1 || !weights.contains(Graph::end)); ++made) {
    poll_deadline();
    mpz_class common = 1;
    for (const auto& [node, weight] : weights) {
      for (const auto& [target, share] : successors[node]) common = lcm(common, share.get_den());
      work += successors[node].size() * (100 + mpz_size(denominator.get_mpz_t()) * mpz_size(common.get_mpz_t()));
    }
    if (work > limits::draws_work) {
      throw Undecided(
          fmt::format("the exact chance is past the limit on work after {}; ask about fewer", counted(made, "draw")));
    }
    std::map<NodeId, mpz_class> next;
    for (const auto& [node, weight] : weights) {
      for (const auto& [target, share] : successors[node])
        next[target] += weight * (common / share.get_den() * share.get_num());
    }
    weights = std::move(next);
    denominator *= common;
  }
  return fraction(weights[Graph::end], denominator);
}

}  // namespace shuffleproof
