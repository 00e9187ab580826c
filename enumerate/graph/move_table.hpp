// Numbers moves in the order they are first seen. The move that moves nothing is Graph::unmoved.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "enumerate/graph/graph.hpp"
#include "support/interner.hpp"

namespace shuffleproof {

class MoveTable {
 public:
  MoveId add(std::span<const Shift> move) {
    if (move.empty()) return Graph::unmoved;
    if (const auto known = ids_.find(bytes_of(move)); known != ids_.end()) return known->second;
    const auto id = static_cast<MoveId>(moves_.size());
    ids_.emplace(bytes_of(moves_.emplace_back(move.begin(), move.end())), id);
    return id;
  }

  const Move& operator[](MoveId id) const { return moves_[id]; }
  std::size_t size() const { return moves_.size(); }
  std::vector<Move> release() && { return std::move(moves_); }

 private:
  static std::string_view bytes_of(std::span<const Shift> move) {
    return {reinterpret_cast<const char*>(move.data()), move.size_bytes()};
  }

  std::vector<Move> moves_{Move{}};
  NumbersByBytes ids_;  // views of the moves' own storage, which never moves
};

}  // namespace shuffleproof
