// Solves retry loops exactly, as linear systems over the rationals.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "enumerate/graph/graph.hpp"
#include "enumerate/graph/move_table.hpp"

namespace shuffleproof {

// Where a path has got to, and what it has done to the cards on the way.
struct Destination {
  NodeId node;
  MoveId move;
  auto operator<=>(const Destination&) const = default;
};

struct RetrySolution {
  std::map<Destination, mpq_class> exits;  // the chances add up to 1
  mpq_class expected_draws;
  mpq_class expected_visits;  // to the entry, with the cards as they were there
};

class RetrySolver {
 public:
  using Membership = std::function<bool(NodeId)>;

  // Moves are numbered in `moves`. Without it the cards are ignored, and every move counts as none.
  RetrySolver(const Graph& graph, MoveTable* moves) : graph_(graph), moves_(moves) {}

  // Follows paths from the entry until they reach a node that is not inside. A loop that comes back with the cards
  // unmoved has an unknown per node, and any other up to n! per node. Throws Undecided if that is too many.
  RetrySolution solve(NodeId entry, const Membership& inside);

  // Whether some path comes back to a node with the cards in another order.
  bool moves_cards(NodeId entry, const Membership& inside);

 private:
  using Row = std::map<std::size_t, mpq_class>;

  Destination after(const Destination& state, const Edge& edge);
  std::vector<Destination> states_from(NodeId entry, const Membership& inside);
  void eliminate(std::vector<Row>& rows, NodeId entry);
  [[noreturn]] void refuse(NodeId entry) const;

  const Graph& graph_;
  MoveTable* moves_;
  std::uint64_t work_ = 0;
};

}  // namespace shuffleproof
