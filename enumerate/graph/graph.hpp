// The graph of a shuffle at one size: the only thing that front ends, engines, provers and the kernel share.
// It is plain data, so that the kernel can read it without sharing any logic.
//
// A node is a state of the program at a draw. Its cards are known only by their slot: their rank in order of
// appearance in that state. At the start and at the end, slot k is position k of the deck. If the result is
// a sample of K cards, it is in the first K slots at the end, and the other cards fill the other slots in any order.
#pragma once

#include <gmpxx.h>

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "enumerate/graph/notes.hpp"
#include "support/errors.hpp"
#include "support/goal.hpp"

namespace shuffleproof {

using NodeId = std::uint32_t;
using MoveId = std::uint32_t;
using ChanceId = std::uint32_t;
using Slot = std::uint16_t;

// The card that was in slot `from` before an edge is in slot `to` after it.
struct Shift {
  Slot to;
  Slot from;
  auto operator<=>(const Shift&) const = default;
};

// A permutation of the slots, as the shifts of the cards that change slot, in ascending order of `to`.
using Move = std::vector<Shift>;

// The values first, first + step, ... of a draw: `count` of them, all equally likely.
struct DrawRun {
  std::int64_t first = 0;
  std::int64_t step = 1;
  std::uint64_t count = 1;

  std::int64_t at(std::uint64_t index) const {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(first) + static_cast<std::uint64_t>(step) * index);
  }
  bool operator==(const DrawRun&) const = default;
};

enum class FaultKind { out_of_bounds, empty_range, division_by_zero, never_set, card_lost, endless, seeding, other };

struct Fault {
  FaultKind kind = FaultKind::other;
  Place place;
  std::string cause;  // without the place
  std::string remedy;
  auto operator<=>(const Fault&) const = default;
};

struct Edge {
  DrawRun draws;
  ChanceId chance = 0;  // of the whole run, and never 0
  MoveId move = 0;
  NodeId target = 0;
  bool operator==(const Edge&) const = default;
};

enum class NodeKind : std::uint8_t {
  start,       // has one edge, which is taken without a draw
  draw,        // the chances of its edges add up to 1
  end,         // the program has ended, with no card twice in its result
  fault,       // see Node::fault
  unexplored,  // a draw with some or all of its edges missing; only in an unfinished graph
};

struct Node {
  NodeKind kind = NodeKind::unexplored;
  Place place;
  std::uint32_t first_edge = 0;
  std::uint32_t edge_count = 0;
  std::uint32_t fault = 0;  // for a fault node: its index in Graph::faults
};

// How a graph was made that has the chances of the shuffle, but not its paths. docs/reductions.md explains each.
enum class Reduction : std::uint8_t { redraws, wide_keys, postponed_draws };

struct Graph {
  static constexpr NodeId start = 0;
  static constexpr NodeId end = 1;  // always there, even if no path reaches it
  static constexpr MoveId unmoved = 0;

  int cards = 0;
  std::optional<int> sample;  // K, if the result is a sample and not the deck
  Goal goal = Goal::order;    // what the engines count; the kernel reads the goal of each claim instead
  std::vector<Node> nodes;
  std::vector<Edge> edges;
  std::vector<Move> moves;         // all different
  std::vector<mpq_class> chances;  // all different
  std::vector<Fault> faults;
  std::optional<Problem> unfinished;  // why exploring stopped early, if it did
  std::optional<Reduction> reduction;
  std::vector<NodeId> loop_tests;  // only in a folded graph: see Outcomes::loop_test
  Notes notes;

  int result_size() const { return sample.value_or(cards); }

  // No draw value is on two edges of a node. Two edges may have the same move and target.
  std::span<const Edge> edges_of(NodeId node) const {
    return std::span(edges).subspan(nodes[node].first_edge, nodes[node].edge_count);
  }
};

}  // namespace shuffleproof
