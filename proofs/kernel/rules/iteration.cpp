// Two rules for retry loops that are too large to solve. Both follow all the paths at once, one draw at a time: power
// iteration on the Markov chain whose states are a node and an order. A path that has ended stays where it is.
#include <utility>

#include "proofs/kernel/budget.hpp"
#include "proofs/kernel/components.hpp"
#include "proofs/kernel/rules.hpp"

namespace shuffleproof::kernel {
namespace {

using State = std::uint64_t;  // a node, and below it a packed deck
using StateWeights = std::unordered_map<State, mpz_class>;
static_assert(limits::graph_nodes * 4 < State{1} << (64 - packed_deck_bits));

State state_of(NodeId node, PackedDeck deck) { return State{node} << packed_deck_bits | deck; }
NodeId node_of(State state) { return static_cast<NodeId>(state >> packed_deck_bits); }
PackedDeck deck_of(State state) { return state % (State{1} << packed_deck_bits); }

// The chance of a state after the draws so far is its weight divided by the total.
class Iteration {
 public:
  Iteration(const Graph& graph, Budget& budget) : graph_(graph), budget_(budget) {
    const PackedDeck deck = deck_in_order(static_cast<std::size_t>(graph.cards));
    fault_free_components(graph);  // so every path ends well, but for some whose chances add up to 0
    for (const mpq_class& chance : graph.chances) growth = lcm(growth, chance.get_den());
    for (const mpq_class& chance : graph.chances) numerators_.emplace_back(chance * growth);
    const auto first = graph.edges_of(Graph::start);
    require(first.size() == 1, Premise::graph_well_formed, "the start has several edges");
    weights[state_of(first[0].target, moved(deck, graph.moves[first[0].move]))] = 1;
  }

  void draw() {
    const StateWeights before = std::exchange(weights, {});
    weights.reserve(before.size());
    total *= growth;
    for (const auto& [state, weight] : before) {
      const auto edges = graph_.edges_of(node_of(state));
      budget_.spend((1 + edges.size()) * (100 + limbs(total) * limbs(growth)));
      if (node_of(state) == Graph::end) add_product(weights[state], weight, growth);
      for (const Edge& edge : edges) {
        const State next = state_of(edge.target, moved(deck_of(state), graph_.moves[edge.move]));
        add_product(weights[next], weight, numerators_[edge.chance]);
      }
      require_room(2 * weights.size());
    }
  }

  // For so many states, with weights as large as the total.
  void require_room(std::size_t states) {
    budget_.hold(states * (80 + 8 * limbs(total)));
    budget_.release(states * (80 + 8 * limbs(total)));
  }

  StateWeights weights;
  mpz_class total = 1;
  mpz_class growth = 1;  // of the total, with each draw

 private:
  const Graph& graph_;
  Budget& budget_;
  std::vector<mpz_class> numerators_;  // of the graph's chances, over `growth`
};

}  // namespace

// Biased, by excess. Longer paths can only add to the chance that an outcome has from the short ones.
Conclusion derive(const Excess& rule, const Context& context) {
  const WantedOutcomes wanted = context.wanted();
  Budget budget("following the draws", context.shuffle().memory_bytes);
  Iteration iteration(context.graph(), budget);
  require(rule.cards.size() == wanted.size, Premise::cards_in_deck, "the outcome has the wrong number of cards");
  PackedDeck outcome = 0;
  for (std::size_t slot = 0; slot < wanted.size; ++slot) {
    require(rule.cards[slot] >= 0 && std::cmp_less(rule.cards[slot], wanted.cards), Premise::cards_in_deck,
            "the cards must be ones of the deck");
    outcome |= static_cast<PackedDeck>(rule.cards[slot]) << 4 * slot;
  }

  for (std::int64_t made = 0; made < rule.depth; ++made) iteration.draw();
  mpq_class chance;
  for (const auto& [state, weight] : iteration.weights) {
    if (node_of(state) == Graph::end && wanted.outcome_of(deck_of(state)) == outcome) chance += weight;
  }
  chance /= iteration.total;
  require(chance > 0 && (!wanted.includes(outcome) || chance * wanted.count() > 1), Premise::share_exceeded,
          "paths so short do not give the outcome more than its fair share");
  return {Outcome::biased, chance};
}

// Uniform or biased, by minimal polynomial extrapolation. The chances after 0, 1, 2, ... draws all lead on to the same
// final chances, and so does any weighted mean of them, even with negative weights. A mean in which the running paths
// cancel out has nowhere further to go, so it is the final chances.
Conclusion derive(const Extrapolation& rule, const Context& context) {
  const WantedOutcomes wanted = context.wanted();
  Budget budget("following the draws", context.shuffle().memory_bytes);
  Iteration iteration(context.graph(), budget);
  StateWeights mean;
  mpz_class sum;
  for (const mpz_class& factor : rule.weights) {
    if (&factor != &rule.weights.front()) iteration.draw();
    const std::size_t states = mean.size() + iteration.weights.size();
    budget.spend(states * (100 + limbs(iteration.total) * (limbs(factor) + limbs(iteration.growth))));
    iteration.require_room(states * (1 + limbs(factor)));
    for (auto& entry : mean) entry.second *= iteration.growth;
    for (const auto& [state, weight] : iteration.weights) add_product(mean[state], weight, factor);
    sum += factor;
  }
  require(sum != 0, Premise::running_paths_cancel, "the weights add up to 0");

  DeckWeights decks;
  for (auto& [state, weight] : mean) {
    require(weight == 0 || node_of(state) == Graph::end, Premise::running_paths_cancel,
            "under these weights, the paths that are still running do not cancel out");
    if (weight != 0) decks[deck_of(state)] = std::move(weight);
  }
  return {wanted.are_equally_likely(decks, sum * iteration.total) ? Outcome::uniform : Outcome::biased};
}

}  // namespace shuffleproof::kernel
