#include "enumerate/engines/loops.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "enumerate/engines/orders.hpp"
#include "support/deadline.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof {

Destination LoopSolver::after(const Destination& state, const Edge& edge) {
  if (moves_ == nullptr) return {edge.target, Graph::unmoved};
  if (edge.move == Graph::unmoved) return {edge.target, state.move};
  return {edge.target, moves_->add(compose((*moves_)[state.move], graph_.moves[edge.move]))};
}

bool LoopSolver::moves_cards(NodeId entry, const Membership& inside) {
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

LoopSolution LoopSolver::solve(NodeId entry, const Membership& inside) {
  std::vector<Destination> states{{entry, Graph::unmoved}};
  std::map<Destination, std::size_t> column_of{{states[0], 0}};
  std::map<NodeId, std::size_t> first_seen{{entry, 0}};
  std::vector<Destination> exits;
  for (std::size_t next = 0; next < states.size(); ++next) {
    poll_deadline();
    for (const Edge& edge : graph_.edges_of(states[next].node)) {
      const Destination state = after(states[next], edge);
      work_ += 100 + (state.move == Graph::unmoved ? 0 : graph_.cards);
      if (!column_of.emplace(state, 0).second) continue;
      (inside(state.node) ? states : exits).push_back(state);
      first_seen.emplace(state.node, first_seen.size());
    }
    if (states.size() > limits::loop_states || work_ > limits::loop_work) refuse(entry);
  }

  // Eliminating the deepest nodes first keeps the rows short. The entry comes last.
  std::ranges::stable_sort(states, {}, [&](const Destination& state) { return first_seen[state.node]; });
  std::ranges::reverse(states);
  std::size_t columns = 0;
  for (const Destination& state : states) column_of[state] = columns++;
  for (const Destination& exit : exits) column_of[exit] = columns++;
  // Two more columns add up a reward for each visit, as the others add up chances.
  const std::size_t draws_column = columns;
  const std::size_t visits_column = columns + 1;

  std::vector<Row> rows;
  for (const Destination& state : states) {
    Row& row = rows.emplace_back(Row{{draws_column, 1}});
    for (const Edge& edge : graph_.edges_of(state.node))
      row[column_of[after(state, edge)]] += graph_.chances[edge.chance];
  }
  rows.back()[visits_column] = 1;
  eliminate(rows, entry);

  Row& answer = rows.back();
  LoopSolution solution{.expected_draws = answer[draws_column], .expected_visits = answer[visits_column]};
  for (const Destination& exit : exits) solution.exits[exit] = answer[column_of[exit]];
  return solution;
}

// Rewrites each row in terms of later columns alone, so that the last row is in terms of the exits.
void LoopSolver::eliminate(std::vector<Row>& rows, NodeId entry) {
  for (std::size_t state = 0; state < rows.size(); ++state) {
    Row& row = rows[state];
    while (row.begin()->first < state) {
      const Row::node_type earlier = row.extract(row.begin());
      const std::size_t limbs = mpz_size(earlier.mapped().get_den_mpz_t());
      for (const auto& [column, chance] : rows[earlier.key()]) row[column] += earlier.mapped() * chance;
      work_ += rows[earlier.key()].size() * (40 + 10 * limbs);
      if (work_ > limits::loop_work) refuse(entry);
      poll_deadline();
    }
    // Coming straight back only repeats the try. Some path leaves, so this chance is below 1.
    if (const Row::node_type again = row.extract(state)) {
      const mpq_class leaves = 1 - again.mapped();
      for (auto& [column, chance] : row) chance /= leaves;
    }
  }
}

void LoopSolver::refuse(NodeId entry) const {
  throw Undecided(
      fmt::format("line {}: at n = {} this retry loop has too many states to solve, as happens when it "
                  "moves cards before it tries again; try n = 5 or less",
                  graph_.nodes[entry].place.line, graph_.cards));
}

}  // namespace shuffleproof
