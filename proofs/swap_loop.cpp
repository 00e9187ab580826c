#include "proofs/swap_loop.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <vector>

namespace shuffleproof {
namespace {

// The draws of a graph that is one line of them, all made at the same place.
std::optional<std::vector<NodeId>> turns_of(const Graph& graph) {
  if (graph.unfinished || !graph.faults.empty() || graph.edges_of(Graph::start).front().move != Graph::unmoved)
    return std::nullopt;
  std::vector<NodeId> turns;
  for (NodeId node = Graph::start; std::ssize(turns) <= graph.cards;) {
    const std::span<const Edge> edges = graph.edges_of(node);
    node = edges.front().target;
    if (std::ranges::count(edges, node, &Edge::target) != std::ssize(edges)) return std::nullopt;
    if (node == Graph::end) return turns;
    turns.push_back(node);
    if (graph.nodes[node].place != graph.nodes[turns.front()].place) return std::nullopt;
  }
  return std::nullopt;
}

struct Partners {
  int least;
  int greatest;
};

// None unless every edge swaps the pivot with one of a range of equally likely positions. A test around the swap would
// make staying likelier than the rest, and would spoil any other range too.
std::optional<Partners> partners_of(const Graph& graph, NodeId turn, int pivot) {
  std::map<int, mpq_class> chances;
  for (const Edge& edge : graph.edges_of(turn)) {
    const Move& move = graph.moves[edge.move];
    if (!move.empty() && (move.size() != 2 || (move[0].to != pivot && move[1].to != pivot))) return std::nullopt;
    chances[move.empty() ? pivot : move[0].to + move[1].to - pivot] += graph.chances[edge.chance];
  }
  const Partners range{chances.begin()->first, chances.rbegin()->first};
  const mpq_class even(1, range.greatest - range.least + 1);
  return std::ranges::all_of(chances, [&](const auto& entry) { return entry.second == even; }) ? std::optional(range)
                                                                                               : std::nullopt;
}

// A loop that visits the positions in order. It may leave out the first or the last.
struct Sweep {
  int first;
  int step;
};

}  // namespace

std::optional<WrongRange> wrong_range_in(const Graph& graph) {
  const int n = graph.cards;
  const std::optional<std::vector<NodeId>> turns = turns_of(graph);
  if (n < 4 || !turns || std::ssize(*turns) < n - 1 || graph.sample || graph.goal != Goal::order) return std::nullopt;
  const int line = graph.nodes[turns->front()].place.line;
  // If no card ever moves, it is the swap that is wrong.
  if (line == 0 || std::ranges::all_of(graph.moves, &Move::empty)) return std::nullopt;

  for (const Sweep sweep : {Sweep{0, 1}, Sweep{n - 1, -1}, Sweep{1, 1}, Sweep{n - 2, -1}}) {
    // From an end of the deck the range shrinks to what is not yet settled. From the next position it must grow.
    const bool shrinks = sweep.first == 0 || sweep.first == n - 1;
    const bool reaches_top = shrinks == (sweep.step > 0);
    bool fits = shrinks || std::ssize(*turns) == n - 1;
    bool always_may_stay = true;
    for (int turn = 0; fits && turn < std::ssize(*turns); ++turn) {
      const int pivot = sweep.first + turn * sweep.step;
      const std::optional<Partners> range = partners_of(graph, (*turns)[turn], pivot);
      fits = range.has_value();
      always_may_stay = always_may_stay && range && range->least <= pivot && pivot <= range->greatest;
    }
    if (fits) return WrongRange{line, sweep.first, sweep.step, reaches_top, always_may_stay};
  }
  return std::nullopt;
}

std::optional<std::string> range_remedy(const Graph& graph, bool is_fixed_size) {
  const std::optional<WrongRange> found = wrong_range_in(graph);
  if (!found) return std::nullopt;
  const WrongRange& loop = *found;
  const int n = graph.cards;
  const auto position = [&](int place) {
    const int below_n = n - place - graph.notes.origin;
    if (is_fixed_size || (place != n - 1 && loop.step > 0) || place == 0)
      return std::to_string(place + graph.notes.origin);
    return below_n == 0 ? std::string("n") : fmt::format("n-{}", below_n);
  };
  const auto range_at = [&](int pivot) {
    return fmt::format("{}..{}", position(loop.reaches_top ? pivot : 0), position(loop.reaches_top ? n - 1 : pivot));
  };
  return fmt::format(
      "In line {}, draw evenly from just the current position and those {} it: {} for position {}, "
      "{} for position {}, and so on.{}",
      loop.line, loop.reaches_top ? "after" : "before", range_at(loop.first), position(loop.first),
      range_at(loop.first + loop.step), position(loop.first + loop.step),
      loop.always_may_stay ? "" : " If it draws the current position, skip the swap.");
}

}  // namespace shuffleproof
