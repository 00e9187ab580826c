// The chance of each card in each position.
#pragma once

#include <gmpxx.h>

#include <span>
#include <vector>

#include "enumerate/graph/graph.hpp"
#include "support/resources.hpp"

namespace shuffleproof {

struct PositionTable {
  mpz_class total;
  std::vector<std::vector<mpz_class>> weights;  // a row per card asked for, and a weight per position

  struct Cell {
    std::size_t row = 0;
    std::size_t position = 0;
  };
  struct Extremes {
    Cell rarest;
    Cell likeliest;
  };

  Extremes extremes() const;  // ties go to the first
  bool is_flat() const;
  mpq_class chance(std::size_t row, std::size_t position) const;
};

// The graph must be finished and free of faults. Cards count from 0. Time grows with the number of cards asked for,
// times the cards that the edges move, times the digits of the total. Throws Undecided for work that cannot fit.
PositionTable position_table(const Graph& graph, std::span<const Slot> cards, const Resources& resources);
PositionTable position_table(const Graph& graph, const Resources& resources);  // for every card

}  // namespace shuffleproof
