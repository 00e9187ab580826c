// The unit of a node is the greatest fraction of which every path to it from the last gate has a whole multiple as
// its chance. The weight of an arc turns the unit of its source into the unit of its target, and so is whole.
#include "proofs/kernel/flow.hpp"

#include <algorithm>
#include <utility>

#include "proofs/kernel/retry.hpp"

namespace shuffleproof::kernel {
namespace {

// The greatest fraction of which both are whole multiples. The result is in lowest terms as it stands.
void reduce_to_common_unit(mpq_class& unit, const mpq_class& other) {
  if (unit == other) return;
  unit.get_num() = gcd(unit.get_num(), other.get_num());
  unit.get_den() = lcm(unit.get_den(), other.get_den());
}

// The nodes at which a path can enter a component, in an order in which edges lead forwards.
std::vector<NodeId> entries_of(const Graph& graph, const Components& components) {
  std::vector<bool> entered(graph.nodes.size());
  entered[Graph::start] = true;
  std::vector<NodeId> entries;
  for (const std::vector<NodeId>& members : components.members) {
    std::copy_if(members.begin(), members.end(), std::back_inserter(entries),
                 [&](NodeId node) { return entered[node]; });
    for (const NodeId node : members) {
      for (const Edge& edge : graph.edges_of(node)) entered[edge.target] = true;
    }
  }
  return entries;
}

// A bundle whose weights are still in a unit of their own.
struct Arrival {
  std::size_t source;
  std::size_t bundle;
  mpq_class unit;
};

}  // namespace

Flow::Flow(const Graph& graph, std::uint64_t memory_bytes) : cards(static_cast<std::size_t>(graph.cards)) {
  const Components components = fault_free_components(graph);
  const std::vector<NodeId> entries = entries_of(graph, components);
  std::vector<std::size_t> index_of(graph.nodes.size());
  for (std::size_t index = 0; index < entries.size(); ++index) index_of[entries[index]] = index;

  Budget budget("solving the graph", memory_bytes);
  nodes.resize(entries.size());
  std::vector<std::vector<Arrival>> arrivals(entries.size());
  std::size_t furthest = 0;  // of the targets so far; a node is a gate if no arc has passed it
  for (std::size_t node = 0; node < entries.size(); ++node) {
    mpq_class unit = node == 0 ? 1 : 0;
    for (const Arrival& arrival : arrivals[node]) reduce_to_common_unit(unit, arrival.unit);
    for (const Arrival& arrival : std::exchange(arrivals[node], {})) {
      const mpq_class factor = arrival.unit / unit;
      Bundle& bundle = nodes[arrival.source][arrival.bundle];
      for (Arc& arc : bundle.arcs) bundle.weight += arc.weight *= factor.get_num();
      budget.spend(limbs(unit) * 100);
      budget.hold(sizeof(Bundle) + 64 + (sizeof(Arc) + 32 + 8 * limbs(bundle.weight)) * bundle.arcs.size());
    }
    if (furthest == node) {
      gates.push_back(node);
      total *= unit.get_den();  // the chances of the paths add up to 1, so the numerator is 1
      budget.spend(limbs(total) * limbs(unit));
      unit = 1;
    }

    const std::vector<Exit> exits = exits_from(entries[node], graph, components, loop_moves_, budget);
    for (auto first = exits.begin(), last = first; first != exits.end(); first = last) {
      mpq_class share;
      for (; last != exits.end() && last->target == first->target; ++last) reduce_to_common_unit(share, last->chance);
      Bundle bundle{.target = index_of[first->target]};
      for (auto exit = first; exit != last; ++exit) {
        bundle.arcs.push_back({exit->move, exit->chance == share ? 1 : mpq_class(exit->chance / share).get_num()});
      }
      furthest = std::max(furthest, bundle.target);
      arrivals[bundle.target].push_back({node, nodes[node].size(), unit * share});
      nodes[node].push_back(std::move(bundle));
    }
  }
}

}  // namespace shuffleproof::kernel
