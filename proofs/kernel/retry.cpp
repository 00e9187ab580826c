// A state of a loop is a node together with the move made since the entry. The states form an absorbing Markov chain,
// which Gaussian elimination solves.
#include "proofs/kernel/retry.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace shuffleproof::kernel {
namespace {

Move composed(const Move& first, const Move& second) {
  if (first.empty()) return second;
  std::map<Slot, Slot> source;
  for (const Shift& shift : first) source[shift.to] = shift.from;
  const std::map<Slot, Slot> before = source;
  for (const Shift& shift : second) {
    const auto earlier = before.find(shift.from);
    source[shift.to] = earlier == before.end() ? shift.from : earlier->second;
  }
  Move move;
  for (const auto& [to, from] : source) {
    if (to != from) move.push_back({to, from});
  }
  return move;
}

// States are eliminated from the greatest down, and exits, which are least, are never eliminated. Taking the nodes
// furthest from the entry first keeps the rows short.
struct State {
  std::size_t rank;  // 0 for an exit, 1 for the entry, and then nodes in the order met
  NodeId node;
  std::size_t move;  // by the order met, so the first is the empty move
  bool operator<(const State& other) const {
    return std::tie(rank, node, move) < std::tie(other.rank, other.node, other.move);
  }
};
using Row = std::map<State, mpq_class>;  // the chance of each next state

class Loop {
 public:
  Loop(const Graph& graph, std::set<Move>& pool, Budget& budget) : graph_(graph), pool_(pool), budget_(budget) {}

  std::vector<Exit> solve(NodeId entry, const Components& components) {
    const State first = lift(entry, components);
    for (auto row = rows_.rbegin(); row != rows_.rend(); ++row) eliminate(row->first, row->second);
    std::vector<Exit> exits;
    for (const auto& [state, chance] : rows_[first]) exits.push_back({state.node, moves_[state.move], chance});
    budget_.release(held_);
    return exits;
  }

 private:
  std::size_t number_of(Move move) {
    budget_.spend(300 + 100 * move.size());
    const auto [kept, is_new] = pool_.insert(std::move(move));
    if (is_new) budget_.hold(100 + sizeof(Shift) * kept->size());
    const auto [entry, unseen] = numbers_.emplace(&*kept, moves_.size());
    if (unseen) moves_.push_back(&*kept);
    return entry->second;
  }

  void add(Row& row, const State& state, const mpq_class& chance) {
    mpq_class& sum = row[state];
    const std::uint64_t bytes = sum == 0 ? 150 + 8 * limbs(chance) : 0;
    held_ += bytes;
    budget_.hold(bytes);
    sum += chance;
    budget_.spend(200 + limbs(sum) * (100 + limbs(sum)));
  }

  State lift(NodeId entry, const Components& components) {
    const std::size_t inside = components.of_node[entry];
    const std::size_t most_states = components.members[inside].size() * limits::kernel_loop_orders;
    std::map<NodeId, std::size_t> ranks{{entry, 1}};
    std::vector<State> queue{{1, entry, number_of({})}};
    rows_[queue[0]];
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const State from = queue[next];
      for (const Edge& edge : graph_.edges_of(from.node)) {
        State to{0, edge.target, number_of(composed(*moves_[from.move], graph_.moves[edge.move]))};
        if (components.of_node[edge.target] == inside) {
          to.rank = ranks.emplace(edge.target, ranks.size() + 1).first->second;
          if (rows_.try_emplace(to).second) queue.push_back(to);
        }
        add(rows_[from], to, graph_.chances[edge.chance]);
      }
      if (queue.size() > std::min(most_states, limits::loop_states)) {
        throw Undecided("a retry loop moves the cards through too many orders to solve it");
      }
    }
    return queue[0];
  }

  // Leaves only lesser states in the row. The rows of all greater states have been treated so already.
  void eliminate(const State& self, Row& row) {
    while (self < row.rbegin()->first) {
      const auto greatest = row.extract(std::prev(row.end()));
      for (const auto& [state, chance] : rows_[greatest.key()]) add(row, state, greatest.mapped() * chance);
    }
    if (const auto again = row.extract(self)) {
      const mpq_class leaves = 1 - again.mapped();  // not 0, since the end can be reached from everywhere
      for (auto& entry : row) entry.second /= leaves;
    }
  }

  const Graph& graph_;
  std::set<Move>& pool_;
  Budget& budget_;
  std::uint64_t held_ = 0;
  std::vector<const Move*> moves_;
  std::map<const Move*, std::size_t> numbers_;
  std::map<State, Row> rows_;
};

}  // namespace

std::vector<Exit> exits_from(NodeId entry, const Graph& graph, const Components& components, std::set<Move>& moves,
                             Budget& budget) {
  std::vector<const Edge*> edges;
  for (const Edge& edge : graph.edges_of(entry)) {
    if (components.of_node[edge.target] == components.of_node[entry]) {
      return Loop(graph, moves, budget).solve(entry, components);
    }
    edges.push_back(&edge);
  }
  std::sort(edges.begin(), edges.end(),
            [](const Edge* a, const Edge* b) { return std::tie(a->target, a->move) < std::tie(b->target, b->move); });
  std::vector<Exit> exits;
  exits.reserve(edges.size());
  for (const Edge* edge : edges) {
    const Move* move = &graph.moves[edge->move];
    if (!exits.empty() && exits.back().target == edge->target && exits.back().move == move) {
      exits.back().chance += graph.chances[edge->chance];
    } else {
      exits.push_back({edge->target, move, graph.chances[edge->chance]});
    }
  }
  return exits;
}

}  // namespace shuffleproof::kernel
