#include "enumerate/engines/order_chain.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "support/deadline.hpp"
#include "support/limits.hpp"

namespace shuffleproof {
namespace {

using Transitions = std::vector<OrderChain::Transition>;

std::optional<OrderChain> with_every_state(const Graph& graph) {
  OrderChain chain;
  for (const mpq_class& chance : graph.chances) chain.denominator = lcm(chain.denominator, chance.get_den());
  std::vector<mpz_class> weights;
  weights.reserve(graph.chances.size());
  for (const mpq_class& chance : graph.chances) weights.emplace_back(chance * chain.denominator);

  struct State {
    NodeId node;
    Order deck;
  };
  std::vector<State> states;
  std::unordered_map<std::uint64_t, std::size_t> numbers;
  const auto state_after = [&](const Order& before, const Edge& edge) {
    Order deck = after_move(before, graph.moves[edge.move]);
    const auto [entry, is_new] = numbers.emplace(rank_of(deck) << 32 | edge.target, states.size());
    if (is_new) states.push_back({edge.target, std::move(deck)});
    return entry->second;
  };
  state_after(first_order(graph.cards), graph.edges_of(Graph::start).front());
  for (std::size_t next = 0, transitions = 0; next < states.size(); ++next) {
    poll_deadline();
    const State state = states[next];
    Transitions& row = chain.transitions.emplace_back();
    for (const Edge& edge : graph.edges_of(state.node))
      row.push_back({state_after(state.deck, edge), weights[edge.chance]});
    if (state.node == Graph::end) {
      row.push_back({next, chain.denominator});
      chain.ended[next] = state.deck;
    }
    transitions += row.size();
    if (states.size() > limits::loop_states || transitions > limits::graph_edges) return std::nullopt;
  }
  return chain;
}

Transitions by_class(Transitions row, const std::vector<std::size_t>& class_of) {
  for (OrderChain::Transition& transition : row) transition.target = class_of[transition.target];
  std::sort(row.begin(), row.end());
  Transitions joined;
  for (OrderChain::Transition& transition : row) {
    if (!joined.empty() && joined.back().target == transition.target) {
      joined.back().weight += transition.weight;
    } else {
      joined.push_back(std::move(transition));
    }
  }
  return joined;
}

// Partition refinement: starts from one class for all the running states, and splits classes until their members
// agree on the chance of each next class. Classes are numbered by their first member.
OrderChain lumped(OrderChain chain) {
  std::vector<std::size_t> class_of(chain.transitions.size());
  for (const auto& [state, deck] : chain.ended) class_of[state] = state;
  for (std::size_t round = 0, known = 0; round < limits::loop_depth; ++round) {
    poll_deadline();
    std::map<std::pair<std::size_t, Transitions>, std::size_t> classes;
    std::vector<std::size_t> finer(class_of.size());
    for (std::size_t state = 0; state < finer.size(); ++state) {
      finer[state] =
          classes.try_emplace({class_of[state], by_class(chain.transitions[state], class_of)}, classes.size())
              .first->second;
    }
    class_of = std::move(finer);
    if (classes.size() == class_of.size()) break;
    if (std::exchange(known, classes.size()) != classes.size()) continue;

    OrderChain result{std::vector<Transitions>(known), {}, chain.denominator};
    for (const auto& [behaviour, number] : classes) result.transitions[number] = behaviour.second;
    for (auto& [state, deck] : chain.ended) result.ended[class_of[state]] = std::move(deck);
    return result;
  }
  return chain;
}

}  // namespace

std::optional<OrderChain> order_chain_of(const Graph& graph) {
  std::optional<OrderChain> chain =
      graph.cards <= limits::kernel_counted_cards ? with_every_state(graph) : std::nullopt;
  return chain ? std::optional(lumped(std::move(*chain))) : std::nullopt;
}

}  // namespace shuffleproof
