#include "enumerate/engines/retry_solver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "enumerate/engines/orders.hpp"
#include "support/deadline.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof {

Destination RetrySolver::after(const Destination& state, const Edge& edge) {
  if (moves_ == nullptr) return {edge.target, Graph::unmoved};
  if (edge.move == Graph::unmoved) return {edge.target, state.move};
  return {edge.target, moves_->add(compose((*moves_)[state.move], graph_.moves[edge.move]))};
}

bool RetrySolver::moves_cards(NodeId entry, const Membership& inside) {
  std::map<NodeId, MoveId> move_at{{entry, Graph::unmoved}};
  std::vector<Destination> waiting{{entry, Graph::unmoved}};
  while (!waiting.empty()) {
    const Destination state = waiting.back();
    waiting.pop_back();
    for (const Edge& edge : graph_.edges_of(state.node)) {
      if (!inside(edge.target)) continue;
      const Destination next = after(state, edge);
      const auto [known, is_new] = move_at.emplace(next.node, next.move);
      if (known->second != next.move) return true;
      if (is_new) waiting.push_back(next);
    }
  }
  return false;
}

// In the order of elimination: the deepest nodes first, which keeps the rows short, and the entry last.
std::vector<Destination> RetrySolver::states_from(NodeId entry, const Membership& inside) {
  std::vector<Destination> states{{entry, Graph::unmoved}};
  std::set<Destination> seen{states[0]};
  std::map<NodeId, std::size_t> first_seen{{entry, 0}};
  std::size_t orders_at_entry = 1;
  for (std::size_t next = 0; next < states.size(); ++next) {
    poll_deadline();
    for (const Edge& edge : graph_.edges_of(states[next].node)) {
      const Destination state = after(states[next], edge);
      work_ += 100 + (state.move == Graph::unmoved ? 0 : graph_.cards);
      if (!inside(state.node) || !seen.insert(state).second) continue;
      states.push_back(state);
      first_seen.emplace(state.node, first_seen.size());
      orders_at_entry += state.node == entry ? 1 : 0;
    }
    if (states.size() > limits::loop_states || orders_at_entry > limits::loop_orders || work_ > limits::loop_work)
      refuse(entry);
  }
  std::ranges::stable_sort(states, {}, [&](const Destination& state) { return first_seen[state.node]; });
  std::ranges::reverse(states);
  return states;
}

RetrySolution RetrySolver::solve(NodeId entry, const Membership& inside) {
  const std::vector<Destination> states = states_from(entry, inside);
  std::map<Destination, std::size_t> index_of;
  for (const Destination& state : states) index_of.emplace(state, index_of.size());

  // The expected visits to a state are those to each state before it, times the chance of that step; and for the
  // entry, one more. That constant has the last column.
  std::vector<Row> rows(states.size());
  rows.back()[states.size()] = 1;
  for (std::size_t from = 0; from < states.size(); ++from) {
    for (const Edge& edge : graph_.edges_of(states[from].node)) {
      if (inside(edge.target)) rows[index_of[after(states[from], edge)]][from] += graph_.chances[edge.chance];
    }
  }
  eliminate(rows, entry);

  RetrySolution solution;
  std::vector<mpq_class> visits(states.size() + 1);
  visits.back() = 1;
  for (std::size_t state = states.size(); state-- > 0;) {
    poll_deadline();
    for (const auto& [later, share] : rows[state]) visits[state] += share * visits[later];
    solution.expected_draws += visits[state];
    for (const Edge& edge : graph_.edges_of(states[state].node)) {
      if (!inside(edge.target))
        solution.exits[after(states[state], edge)] += visits[state] * graph_.chances[edge.chance];
    }
  }
  solution.expected_visits = visits[states.size() - 1];
  return solution;
}

// Rewrites each row in terms of later columns alone.
void RetrySolver::eliminate(std::vector<Row>& rows, NodeId entry) {
  for (std::size_t state = 0; state < rows.size(); ++state) {
    Row& row = rows[state];
    while (row.begin()->first < state) {
      const Row::node_type earlier = row.extract(row.begin());
      const std::size_t limbs = mpz_size(earlier.mapped().get_den_mpz_t());
      for (const auto& [column, share] : rows[earlier.key()]) row[column] += earlier.mapped() * share;
      work_ += rows[earlier.key()].size() * (40 + 10 * limbs);
      if (work_ > limits::loop_work) refuse(entry);
      poll_deadline();
    }
    // This is the chance of coming back. Some path leaves, so it is below 1.
    if (const Row::node_type again = row.extract(state)) {
      const mpq_class leaves = 1 - again.mapped();
      for (auto& [column, share] : row) share /= leaves;
    }
  }
}

void RetrySolver::refuse(NodeId entry) const {
  throw Undecided(
      Problem{.place = graph_.nodes[entry].place,
              .cause = "this loop has too many cases to work out, as happens when it moves cards before it tries again",
              .remedy = "try a smaller n"});
}

}  // namespace shuffleproof
