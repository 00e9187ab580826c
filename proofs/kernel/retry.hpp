// Solves retry loops exactly.
#pragma once

#include <gmpxx.h>

#include <set>
#include <vector>

#include "proofs/kernel/budget.hpp"
#include "proofs/kernel/components.hpp"

namespace shuffleproof::kernel {

// A way out of a component, with the move that is made between entering and leaving.
struct Exit {
  NodeId target;
  const Move* move;
  mpq_class chance;
};

// The exits of a path that enters a component at this node, in ascending order of target and with no two alike.
// New moves are kept in `moves`.
std::vector<Exit> exits_from(NodeId entry, const Graph& graph, const Components& components, std::set<Move>& moves,
                             Budget& budget);

}  // namespace shuffleproof::kernel
