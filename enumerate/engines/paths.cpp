#include "enumerate/engines/paths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "enumerate/engines/outcome_space.hpp"
#include "enumerate/engines/retry_solver.hpp"
#include "support/deadline.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

// The chances met so far, and the products already worked out.
class ChanceCache {
 public:
  const PathChance& of(const mpq_class& value) {
    const auto [entry, is_new] = known_.try_emplace(value);
    if (is_new) entry->second = {value, value.get_str()};
    return entry->second;
  }

  // After one particular value of the edge's run.
  const PathChance& after(const PathChance& before, const Edge& edge, const Graph& graph) {
    const PathChance*& product = products_[{&before, edge.chance, edge.draws.count}];
    if (product == nullptr) product = &of(before.value * graph.chances[edge.chance] / edge.draws.count);
    return *product;
  }

 private:
  struct Factors {
    const PathChance* before;
    ChanceId chance;
    std::uint64_t count;
    auto operator<=>(const Factors&) const = default;
  };
  std::map<mpq_class, PathChance> known_;
  std::map<Factors, const PathChance*> products_;
};

// The next value of an edge's run. Runs can interleave, so a node keeps these in a heap.
struct Cursor {
  std::int64_t value;
  std::uint64_t left;
  const Edge* edge;
};

struct Fork {
  Order order;
  const PathChance* chance = nullptr;
  std::vector<Cursor> cursors;
};

// Whether the ways through a loop that meet no state twice are few enough to list. Those of a loop that deals again
// until it likes the cards are not, since it has states for every order.
bool has_few_ways_through(const Graph& graph, NodeId entry, const RetrySolver::Membership& inside) {
  struct Visit {
    NodeId node;
    std::size_t next_edge = 0;
  };
  std::set<NodeId> on_way{entry};
  std::vector<Visit> way{{entry}};
  for (std::size_t ways = 1; !way.empty();) {
    const std::span<const Edge> edges = graph.edges_of(way.back().node);
    if (way.back().next_edge == edges.size()) {
      on_way.erase(way.back().node);
      way.pop_back();
      continue;
    }
    const NodeId target = edges[way.back().next_edge++].target;
    if (!inside(target) || !on_way.insert(target).second) continue;
    if (++ways > limits::loop_states) return false;
    way.push_back({target});
  }
  return true;
}

}  // namespace

PathList::PathList(const Graph& graph) : graph_(graph), components_(graph), stand_in_(graph.nodes.size()) {
  if (graph.reduction) throw Undecided("this shuffle has too many paths to list", "try a smaller n");
  MoveTable moves;
  RetrySolver solver(graph, &moves);
  for (std::uint32_t component = 0; component < components_.size(); ++component) {
    const NodeId entry = components_.members(component).front();
    const auto inside = [&](NodeId node) { return components_.of(node) == component; };
    if (components_.is_loop(component) && solver.moves_cards(entry, inside)) {
      throw Undecided(Problem{.place = graph.nodes[entry].place,
                              .cause = "this retry loop moves cards before it tries again, so its paths never run out",
                              .remedy = "`count` adds them all up exactly"});
    }
    if (components_.is_loop(component) && !has_few_ways_through(graph, entry, inside)) {
      throw Undecided(Problem{.place = graph.nodes[entry].place,
                              .cause = "there are too many ways through this retry loop to list",
                              .remedy = "`count` adds them all up exactly"});
    }
  }
  join_first_tries();
  measure();
}

// In `j = random(..); while j < i { j = random(..) }` the first try is outside the loop, but is a try like the others.
void PathList::join_first_tries() {
  std::iota(stand_in_.begin(), stand_in_.end(), 0);
  if (!components_.has_loops()) return;
  std::map<std::vector<std::int64_t>, NodeId> loop_nodes;
  for (std::uint32_t component = 0; component < components_.size(); ++component) {
    for (const NodeId node : components_.members(component)) {
      std::vector<std::int64_t> behaviour;
      for (const Edge& edge : graph_.edges_of(node)) {
        behaviour.insert(behaviour.end(),
                         {edge.draws.first, edge.draws.step, static_cast<std::int64_t>(edge.draws.count), edge.chance,
                          edge.move, stand_in_[edge.target]});
      }
      if (components_.is_loop(component)) {
        loop_nodes.emplace(std::move(behaviour), node);
      } else if (const auto twin = loop_nodes.find(behaviour); twin != loop_nodes.end()) {
        stand_in_[node] = twin->second;
      }
    }
  }
}

void PathList::measure() {
  struct Onward {
    mpz_class paths;
    std::size_t width = 0;
  };
  std::vector<Onward> onward(graph_.nodes.size());
  onward[Graph::end].paths = 1;
  for (std::uint32_t component = 0; component < components_.size(); ++component) {
    poll_deadline();
    // Deepest first, so that an edge which leads back finds no paths yet.
    const std::span<const NodeId> members = components_.members(component);
    for (auto node = members.rbegin(); node != members.rend(); ++node) {
      Onward sum = onward[*node];
      for (const Edge& edge : graph_.edges_of(*node)) {
        const Onward& next = onward[stand_in_[edge.target]];
        if (next.paths == 0) continue;
        const std::int64_t last = edge.draws.at(edge.draws.count - 1);
        const std::size_t digits = std::max(std::to_string(edge.draws.first).size(), std::to_string(last).size());
        sum.paths += next.paths * edge.draws.count;
        sum.width = std::max(sum.width, next.width + 1 + digits);
      }
      onward[*node] = std::move(sum);
    }
  }
  const Onward& all = onward[stand_in_[graph_.edges_of(Graph::start).front().target]];
  if (all.paths > limits::listed_paths) {
    throw Undecided(fmt::format("there are {}, and up to {} can be listed", counted(all.paths, "path"),
                                readable(mpz_class(limits::listed_paths))),
                    "try a smaller n, or `count`");
  }
  size_ = all.paths.get_ui();
  widest_draws_ = std::max<std::size_t>(all.width, 1) - 1;
}

void PathList::for_each(const std::function<void(const Path&)>& visit) const {
  ChanceCache chances;
  std::vector<std::int64_t> draws;
  std::vector<NodeId> nodes;
  std::vector<Fork> forks;  // one for each of `nodes`, and spare ones beyond
  std::vector<bool> on_path(graph_.nodes.size());
  const OutcomeSpace space = OutcomeSpace::of(graph_);
  Order outcome;

  const auto arrive = [&](NodeId node, const Order& order, const PathChance& chance) {
    if (node == Graph::end) {
      outcome = order;
      outcome = space.outcome_of(std::move(outcome));
      return visit({draws, nodes, outcome, chance});
    }
    if (forks.size() == nodes.size()) forks.emplace_back();
    Fork& fork = forks[nodes.size()];
    fork.order = order;
    fork.chance = &chance;
    if (const std::uint32_t component = components_.of(node); components_.is_loop(component)) {
      // Any number of failed tries may start and end here, so long as they avoid the nodes already on the path.
      const auto inside = [&](NodeId other) { return components_.of(other) == component && !on_path[other]; };
      fork.chance = &chances.of(chance.value * RetrySolver(graph_, nullptr).solve(node, inside).expected_visits);
    }
    // Edges are sorted by their first value, so this is already a heap.
    for (const Edge& edge : graph_.edges_of(node)) fork.cursors.push_back({edge.draws.first, edge.draws.count, &edge});
    on_path[node] = true;
    nodes.push_back(node);
    draws.push_back(0);
  };

  const Edge& first = graph_.edges_of(Graph::start).front();
  Order order = after_move(first_order(graph_.cards), graph_.moves[first.move]);
  arrive(stand_in_[first.target], order, chances.of(1));
  for (std::uint16_t steps = 0; !nodes.empty(); ++steps) {
    if (steps == 0) poll_deadline();
    Fork& fork = forks[nodes.size() - 1];
    if (fork.cursors.empty()) {
      on_path[nodes.back()] = false;
      nodes.pop_back();
      draws.pop_back();
      continue;
    }
    std::ranges::pop_heap(fork.cursors, std::greater(), &Cursor::value);
    Cursor& cursor = fork.cursors.back();
    const Edge& edge = *cursor.edge;
    const NodeId target = stand_in_[edge.target];
    draws.back() = cursor.value;
    if (--cursor.left == 0 || on_path[target]) {
      fork.cursors.pop_back();
    } else {
      cursor.value += edge.draws.step;
      std::ranges::push_heap(fork.cursors, std::greater(), &Cursor::value);
    }
    if (on_path[target]) continue;
    order = fork.order;
    for (const Shift shift : graph_.moves[edge.move]) order[shift.to] = fork.order[shift.from];
    arrive(target, order, chances.after(*fork.chance, edge, graph_));
  }
}

}  // namespace shuffleproof
