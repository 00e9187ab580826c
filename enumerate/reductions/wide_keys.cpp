#include "enumerate/reductions/wide_keys.hpp"

#include "enumerate/graph/move_table.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

// Each draw stands for the least key that is left.
Graph fair_graph(int cards, Place place) {
  Graph graph;
  graph.cards = cards;
  graph.chances = {1};
  graph.nodes = {{.kind = NodeKind::start, .edge_count = 1}, {.kind = NodeKind::end}};
  graph.edges.push_back({{}, 0, Graph::unmoved, static_cast<NodeId>(graph.nodes.size())});
  for (int left = 2; left <= cards; ++left) graph.chances.push_back(fraction(1, left));
  MoveTable moves;
  for (int settled = 0; settled < cards; ++settled) {
    const auto left = static_cast<std::uint32_t>(cards - settled);
    graph.nodes.push_back({NodeKind::draw, place, static_cast<std::uint32_t>(graph.edges.size()), left});
    const NodeId target = left == 1 ? Graph::end : static_cast<NodeId>(graph.nodes.size());
    for (int chosen = settled; chosen < cards; ++chosen) {
      const auto to = static_cast<Slot>(settled);
      const auto from = static_cast<Slot>(chosen);
      graph.edges.push_back(
          {{chosen}, left - 1, moves.add(to == from ? Move{} : Move{{to, from}, {from, to}}), target});
    }
  }
  graph.moves = std::move(moves).release();
  return graph;
}

}  // namespace

std::optional<Graph> reduce_wide_keys(const KeySort& sort, int cards, const mpq_class& allowed) {
  const std::size_t pairs = static_cast<std::size_t>(cards) * (cards - 1) / 2;
  if (pairs + cards > limits::graph_edges) return std::nullopt;
  mpz_class likeliest = 1;
  mpz_class rarest = 1;
  for (int earlier = 1; earlier < cards && rarest > 0; ++earlier) {
    likeliest *= sort.values + earlier * sort.most_alike;
    rarest *= sort.values - earlier * sort.most_alike;
  }
  if (rarest <= 0 || fraction(likeliest, rarest) > allowed) return std::nullopt;

  Graph graph = fair_graph(cards, {sort.line});
  graph.reduction = Reduction::wide_keys;
  graph.notes = sort.notes;
  // Rounded up, as the exact ratio can have thousands of digits.
  const mpq_class ratio = cards == 1 ? mpq_class(1) : 1 + fraction(1, rarest / (likeliest - rarest));
  graph.notes.assumptions.add({.ties = Ties{fraction(pairs * sort.most_alike, sort.values), ratio}});
  return graph;
}

}  // namespace shuffleproof
