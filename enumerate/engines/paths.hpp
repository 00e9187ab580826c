// Lists the paths of a shuffle, in lexicographic order of their draws.
//
// Where a retry loop comes back with the cards unmoved, the failed tries are left out of a path, and its chance is
// that of all the paths which differ from it only by such tries.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "enumerate/engines/orders.hpp"
#include "enumerate/graph/components.hpp"

namespace shuffleproof {

struct PathChance {
  mpq_class value;
  std::string text;  // made once, since most paths share a chance
};

// Valid only during the visit.
struct Path {
  std::span<const std::int64_t> draws;
  std::span<const NodeId> nodes;  // where each draw was made
  const Order& order;             // the outcome, by the goal of the graph
  const PathChance& chance;
};

class PathList {
 public:
  // The graph must be finished and free of faults, and outlive the list. Throws Undecided if the paths are too many,
  // or endless because a retry loop moves cards.
  explicit PathList(const Graph& graph);

  // Both are exact unless retry loops overlap, and then they may fall short.
  std::uint64_t size() const { return size_; }
  std::size_t widest_draws() const { return widest_draws_; }  // in characters, with one between draws

  bool leaves_out_tries() const { return components_.has_loops(); }

  void for_each(const std::function<void(const Path&)>& visit) const;

 private:
  void join_first_tries();
  void measure();

  const Graph& graph_;
  Components components_;
  std::vector<NodeId> stand_in_;  // for each node: itself, or the node of a loop that does just the same
  std::uint64_t size_ = 0;
  std::size_t widest_draws_ = 0;
};

}  // namespace shuffleproof
