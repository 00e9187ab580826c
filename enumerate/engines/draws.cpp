#include "enumerate/engines/draws.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "enumerate/engines/iteration.hpp"
#include "enumerate/engines/retry_solver.hpp"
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

struct Absorption {
  mpq_class expected_draws;  // leaves out those of a loop that never ends
  mpq_class chance_of_end;
};

// Solves the graph as an absorbing Markov chain, one component at a time.
Absorption absorption_of(const Graph& graph) {
  const Components components(graph);
  RetrySolver solver(graph, nullptr);
  std::vector<mpq_class> entered(graph.nodes.size());  // the chance of coming to each node from outside its component
  entered[Graph::start] = 1;
  Absorption result;
  for (std::uint32_t component = components.size(); component-- > 0;) {
    poll_deadline();
    const auto is_inside = [&](NodeId node) { return components.of(node) == component; };
    const auto leads_out = [&](NodeId node) {
      return !std::ranges::all_of(graph.edges_of(node), is_inside, &Edge::target);
    };
    if (std::ranges::none_of(components.members(component), leads_out)) continue;
    for (const NodeId node : components.members(component)) {
      const mpq_class chance = std::move(entered[node]);
      if (chance == 0) continue;
      if (components.is_loop(component)) {
        const RetrySolution loop = solver.solve(node, is_inside);
        result.expected_draws += chance * loop.expected_draws;
        for (const auto& [exit, share] : loop.exits) entered[exit.node] += chance * share;
      } else {
        if (graph.nodes[node].kind == NodeKind::draw) result.expected_draws += chance;
        for (const auto& [target, share] : successors_of(graph, node)) entered[target] += chance * share;
      }
    }
  }
  result.chance_of_end = entered[Graph::end];
  return result;
}

void require_own_draws(const Graph& graph) {
  if (graph.reduction != Reduction::postponed_draws) return;
  throw Undecided("this shuffle stores or joins its draws, and they cannot be counted at this size", "try a smaller n");
}

}  // namespace

mpq_class expected_draws(const Graph& graph) {
  require_own_draws(graph);
  if (const auto limit = needs_iteration(graph) ? extrapolate(graph) : std::nullopt) return limit->expected_draws;
  return absorption_of(graph).expected_draws;
}

std::optional<mpq_class> chance_of_fault(const Graph& graph) {
  std::optional<mpq_class> chance;
  if (!graph.unfinished) on_the_side([&] { chance = 1 - absorption_of(graph).chance_of_end; });
  return chance;
}

mpq_class chance_of_at_most(const Graph& graph, std::uint64_t draws) {
  require_own_draws(graph);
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
      throw Undecided(fmt::format("the exact chance is past the limit on work after {}", counted(made, "draw")),
                      "ask about fewer");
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
