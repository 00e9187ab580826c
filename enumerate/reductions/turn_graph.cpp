#include "enumerate/reductions/turn_graph.hpp"

#include <utility>

#include "support/numbers.hpp"

namespace shuffleproof::redraws {

TurnGraph::TurnGraph(int cards) : slot_of_(cards) {
  graph_.cards = cards;
  graph_.reduction = Reduction::redraws;
  graph_.nodes = {{.kind = NodeKind::start}, {.kind = NodeKind::end}};
  add_edge({}, 1, std::nullopt, next_turn);
}

NodeId TurnGraph::begin_turn(const History& history) {
  const NodeId first = add_node();
  lead(next_turn, first);
  first_edge_of_turn_ = graph_.edges.size();
  Slot slot = turn_ = static_cast<Slot>(history.turns());
  for (int item = 0; item < graph_.cards; ++item) {
    if (history.is_free(item)) slot_of_[item] = slot++;
  }
  return first;
}

NodeId TurnGraph::add_node() {
  graph_.nodes.push_back({.kind = NodeKind::draw});
  return static_cast<NodeId>(graph_.nodes.size() - 1);
}

void TurnGraph::open_node(NodeId node, Place place) {
  open_node_ = node;
  graph_.nodes[node] = {NodeKind::draw, place, static_cast<std::uint32_t>(graph_.edges.size())};
}

void TurnGraph::add_edge(const WatchedRun& run, Weight total, std::optional<int> taken, NodeId target) {
  const auto [share, is_new] = chance_of_share_.try_emplace({run.weight, total});
  if (is_new) {
    const mpq_class chance = fraction(to_integer(run.weight), to_integer(total));
    share->second = chance_ids_.try_emplace(chance, graph_.chances.size()).first->second;
    if (share->second == graph_.chances.size()) graph_.chances.push_back(chance);
  }
  const Slot slot = taken ? slot_of_[*taken] : turn_;
  const Move move = slot == turn_ ? Move{} : Move{{turn_, slot}, {slot, turn_}};
  graph_.edges.push_back({run.draws, share->second, moves_.add(move), target});
  ++graph_.nodes[open_node_].edge_count;
}

void TurnGraph::lead(NodeId stand_in, NodeId node) {
  for (Edge& edge : std::span(graph_.edges).subspan(first_edge_of_turn_)) {
    if (edge.target == stand_in) edge.target = node;
  }
}

Graph TurnGraph::finish(int result_size, Notes notes) && {
  lead(next_turn, Graph::end);
  if (result_size != graph_.cards) graph_.sample = result_size;
  graph_.moves = std::move(moves_).release();
  graph_.notes = std::move(notes);
  return std::move(graph_);
}

}  // namespace shuffleproof::redraws
