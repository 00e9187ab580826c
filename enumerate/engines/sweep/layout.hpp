// Where the counter of each order lies, chosen so that a move never needs the rank of a single order.
//
// Up to seven cards count as alike, and the rest are marked. A block is a placement of the marked cards, and holds a
// counter for each relative order of the alike ones; so a move takes a whole block to a whole block. Inside a block,
// the eight relative orders that differ only by exchanging the alike cards 0 and 1, 2 and 3, or 4 and 5 form a piece.
// Exchanging cards commutes with moving positions, so a move also takes a whole piece to a whole piece.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "enumerate/engines/flow.hpp"
#include "enumerate/engines/sweep/counters.hpp"

namespace shuffleproof::sweep {

using Places = std::array<std::uint8_t, 16>;

class Layout {
 public:
  // Marks the cards that the flow disturbs last, which leaves the most blocks empty for longest.
  explicit Layout(const Flow& flow);

  std::size_t blocks() const { return blocks_; }
  std::size_t block_size() const { return indices_.size(); }

  // Equal runs of blocks, one for each position of the first marked card; but a small table is one shard.
  std::size_t shards() const { return marked_ < 3 ? 1 : padded_; }

  // The positions of the marked cards, and then in ascending order those of the alike ones.
  Places places_of(std::size_t block) const;

  // For each position, the position that its card comes from.
  static Places sources_of(const Move& move);

  // The block that the move takes to these places, and how its counters are rearranged. Safe from any thread.
  std::size_t block_before(const Places& places, const Places& sources) const;
  Gather gather_before(const Places& places, const Places& sources) const;

  // Within a block, orders are in the lexicographic order of their alike cards: `relative` counts them so.
  std::size_t index_of(std::size_t relative) const { return indices_[relative]; }

  // The order's lexicographic rank. A deck of under six cards is padded, and an order that moves the padding has none.
  std::optional<std::uint64_t> rank_of(const Places& places, std::size_t relative) const;

  // Holds the first order, at index 0.
  std::size_t first_block() const;

 private:
  struct LazyGather {
    std::once_flag built;
    std::vector<std::uint16_t> sources;
  };

  bool is_in_used_piece(const Places& order) const;
  std::size_t relative_rank(const Places& order) const;

  int cards_;
  int padded_;
  int alike_;
  int marked_;
  std::size_t blocks_;
  Places cards_by_role_{};  // the marked cards, and then in ascending order the alike ones
  std::vector<Places> relative_orders_;
  std::vector<std::uint16_t> indices_;         // of those orders
  std::vector<std::uint16_t> index_by_rank_;   // among all orders of the alike cards
  std::vector<std::uint16_t> first_of_piece_;  // in relative_orders_
  mutable std::vector<LazyGather> gathers_;    // by the rank of the rearrangement
};

}  // namespace shuffleproof::sweep
