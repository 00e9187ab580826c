// Builds the small graph that stands for a shuffle which draws again: a node for each draw of a try, in each turn.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "enumerate/graph/move_table.hpp"
#include "enumerate/reductions/items.hpp"

namespace shuffleproof::redraws {

class TurnGraph {
 public:
  // Targets of edges, until `lead` gives the nodes that they stand for.
  static constexpr NodeId next_try = UINT32_MAX;
  static constexpr NodeId next_turn = UINT32_MAX - 1;

  explicit TurnGraph(int cards);

  // Returns the turn's first node. Its edges are those of the path with this history.
  NodeId begin_turn(const History& history);
  NodeId add_node();

  // Each edge belongs to the node that was last opened.
  void open_node(NodeId node, Place place);
  void add_edge(const WatchedRun& run, Weight total, std::optional<int> taken, NodeId target);
  void lead(NodeId stand_in, NodeId node);

  Graph finish(int result_size, Notes notes) &&;

 private:
  Graph graph_;
  MoveTable moves_;
  std::map<mpq_class, ChanceId> chance_ids_;
  std::map<std::pair<Weight, Weight>, ChanceId> chance_of_share_;
  NodeId open_node_ = Graph::start;
  std::size_t first_edge_of_turn_ = 0;

  // The free items lie in the slots from the turn's own onwards, and the one that is taken comes to the first of them.
  Slot turn_ = 0;
  std::vector<Slot> slot_of_;  // for each free item
};

}  // namespace shuffleproof::redraws
