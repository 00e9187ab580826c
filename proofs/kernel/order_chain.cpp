#include "proofs/kernel/order_chain.hpp"

#include <utility>

#include "proofs/kernel/components.hpp"
#include "proofs/kernel/rejection.hpp"

namespace shuffleproof::kernel {

OrderChain::OrderChain(const Graph& graph, Budget& budget) {
  const PackedDeck in_order = deck_in_order(static_cast<std::size_t>(graph.cards));
  fault_free_components(graph);
  require(graph.edges_of(Graph::start).size() == 1, Premise::graph_well_formed, "the start has several edges");
  for (const mpq_class& chance : graph.chances) denominator = lcm(denominator, chance.get_den());
  std::vector<mpz_class> weights;
  weights.reserve(graph.chances.size());
  for (const mpq_class& chance : graph.chances) weights.emplace_back(chance * denominator);

  using State = std::pair<NodeId, PackedDeck>;
  std::vector<State> states;
  std::map<State, std::size_t> numbers;
  const auto state_after = [&](PackedDeck deck, const Edge& edge) {
    budget.spend(300);
    budget.hold(3 * (100 + 8 * limbs(denominator)));  // for the row, and for its copies while lumping
    const auto [entry, is_new] = numbers.try_emplace({edge.target, moved(deck, graph.moves[edge.move])}, states.size());
    if (is_new) states.push_back(entry->first);
    return entry->second;
  };
  state_after(in_order, graph.edges_of(Graph::start).front());
  for (std::size_t next = 0; next < states.size(); ++next) {
    const auto [node, deck] = states[next];
    Row& row = rows.emplace_back();
    for (const Edge& edge : graph.edges_of(node)) row[state_after(deck, edge)] += weights[edge.chance];
    if (node != Graph::end) continue;
    row[next] = denominator;
    endings[next] = deck;
  }
  lump(budget);
}

// Probabilistic bisimulation, by partition refinement. Each ending starts as a class, and all the other states as one.
// Once the members of each class agree on the chance of each next class, the classes are a chain with the same endings.
// Classes are numbered by their first member, so a round that splits none renumbers none.
void OrderChain::lump(Budget& budget) {
  std::vector<std::size_t> class_of(rows.size());
  for (const auto& entry : endings) class_of[entry.first] = entry.first;
  for (std::size_t round = 0; round < limits::loop_depth; ++round) {
    std::map<std::pair<std::size_t, Row>, std::size_t> classes;
    std::vector<std::size_t> finer(rows.size());
    for (std::size_t state = 0; state < rows.size(); ++state) {
      budget.spend(rows[state].size() * (100 + limbs(denominator)));
      Row by_class;
      for (const auto& [target, weight] : rows[state]) by_class[class_of[target]] += weight;
      finer[state] = classes.try_emplace({class_of[state], std::move(by_class)}, classes.size()).first->second;
    }
    if (classes.size() == rows.size()) return;
    if (std::exchange(class_of, finer) != finer) continue;

    rows.resize(classes.size());
    for (const auto& [behaviour, number] : classes) rows[number] = behaviour.second;
    for (const auto& [state, deck] : std::exchange(endings, {})) endings[class_of[state]] = deck;
    return;
  }
}

}  // namespace shuffleproof::kernel
