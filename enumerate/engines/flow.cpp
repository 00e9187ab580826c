#include "enumerate/engines/flow.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "enumerate/engines/iteration.hpp"
#include "enumerate/engines/orders.hpp"
#include "enumerate/engines/retry_solver.hpp"
#include "enumerate/graph/components.hpp"
#include "support/deadline.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

class FlowBuilder {
 public:
  FlowBuilder(const Graph& graph, Folding folding) : graph_(graph), folding_(folding), inflows_(graph.nodes.size()) {
    // The graph's moves are all different, so they keep their numbers.
    for (const Move& move : graph.moves) moves_.add(move);
    flow_.cards = graph.cards;
    flow_.stages.push_back({.sum = 1});
    inflows_[Graph::start][{0, Graph::unmoved}] = 1;
  }

  Flow build() && {
    const Components components(graph_);
    RetrySolver solver(graph_, &moves_);
    for (std::uint32_t component = components.size(); component-- > 0;) {
      poll_deadline();
      for (const NodeId node : components.members(component)) {
        if (inflows_[node].empty() || node == Graph::end) continue;
        const Inflow::value_type from = arrive(node);
        if (!components.is_loop(component)) {
          for (const Edge& edge : graph_.edges_of(node))
            pass_on(from, {edge.target, edge.move}, graph_.chances[edge.chance]);
          continue;
        }
        const RetrySolution loop = solver.solve(node, [&](NodeId other) { return components.of(other) == component; });
        for (const auto& [exit, chance] : loop.exits) pass_on(from, exit, chance);
      }
    }
    return finish();
  }

  // One stage, which deals each order with its chance.
  Flow build_from(const std::map<Order, mpq_class>& chances) && {
    for (const auto& [order, chance] : chances) inflows_[Graph::end][{0, moves_.add(move_to(order))}] = chance;
    return finish();
  }

 private:
  Flow finish() {
    add_stage(inflows_[Graph::end]);
    flow_.moves = std::move(moves_).release();
    return std::move(flow_);
  }

  struct Origin {
    StageId stage;
    MoveId move;
    auto operator<=>(const Origin&) const = default;
  };
  // The chances at a node are the sum of these stages' tables, each moved and multiplied by a fraction.
  using Inflow = std::map<Origin, mpq_class>;

  Inflow::value_type arrive(NodeId node) {
    const Inflow inflow = std::exchange(inflows_[node], {});
    if (node == Graph::start || (folding_ == Folding::single_arcs && inflow.size() == 1)) return *inflow.begin();
    const mpq_class unit = add_stage(inflow);
    return {{static_cast<StageId>(flow_.stages.size() - 1), Graph::unmoved}, unit};
  }

  // Returns the chance that a 1 in the new table stands for: the greatest fraction that divides all that flows in.
  mpq_class add_stage(const Inflow& inflow) {
    mpq_class unit = inflow.begin()->second;
    for (const auto& [origin, share] : inflow) {
      if (share != unit) unit = mpq_class(gcd(unit.get_num(), share.get_num()), lcm(unit.get_den(), share.get_den()));
    }
    Stage stage;
    for (const auto& [origin, share] : inflow) {
      stage.arcs.push_back({origin.stage, origin.move, share == unit ? mpz_class(1) : mpz_class(share / unit)});
      stage.sum += stage.arcs.back().multiplier * flow_.stages[origin.stage].sum;
      flow_.stages[origin.stage].last_use = static_cast<StageId>(flow_.stages.size());
    }
    flow_.stages.push_back(std::move(stage));
    return unit;
  }

  void pass_on(const Inflow::value_type& from, Destination to, const mpq_class& chance) {
    const auto& [origin, share] = from;
    if (mpz_sizeinbase(share.get_den_mpz_t(), 2) > limits::number_bits) {
      throw Undecided(
          fmt::format("the exact chances need more than {}, which is the limit", counted(limits::number_bits, "bit")),
          "try fewer draws or a smaller n");
    }
    const MoveId move =
        origin.move == Graph::unmoved ? to.move : moves_.add(compose(moves_[origin.move], moves_[to.move]));
    inflows_[to.node][{origin.stage, move}] += share * chance;
  }

  const Graph& graph_;
  Folding folding_;
  std::vector<Inflow> inflows_;
  MoveTable moves_;
  Flow flow_;
};

}  // namespace

Flow flow_of(const Graph& graph, Folding folding) {
  if (needs_iteration(graph)) {
    if (const auto limit = extrapolate(graph)) return FlowBuilder(graph, folding).build_from(limit->chances);
    require_elimination_in_reach(graph);
  }
  return FlowBuilder(graph, folding).build();
}

mpz_class Flow::peak_of(const std::vector<mpz_class>& table_sizes) const {
  std::vector<mpz_class> freed_after(stages.size());
  mpz_class alive;
  mpz_class peak;
  for (StageId stage = 0; stage < stages.size(); ++stage) {
    alive += table_sizes[stage];
    peak = std::max(peak, alive);
    freed_after[stages[stage].last_use] += table_sizes[stage];
    alive -= freed_after[stage];
  }
  return peak;
}

}  // namespace shuffleproof
