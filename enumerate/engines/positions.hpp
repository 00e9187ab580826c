// The chance of each card in each place of the result. A set is one place, so there it is the chance of being taken.
#pragma once

#include <gmpxx.h>

#include <span>
#include <vector>

#include "enumerate/engines/outcome_space.hpp"
#include "enumerate/graph/graph.hpp"
#include "support/resources.hpp"

namespace shuffleproof {

struct PositionTable {
  mpz_class total;
  std::vector<std::vector<mpz_class>> weights;  // a row per card asked for, and a weight per place
  OutcomeSpace space;
  std::vector<Slot> cards;  // of the rows

  struct Cell {
    std::size_t row = 0;
    std::size_t position = 0;
  };
  struct Extremes {
    Cell rarest;
    Cell likeliest;
  };

  Extremes extremes() const;  // among the places where the goal wants the card; ties go to the first
  bool is_flat() const;       // whether every chance is the fair one
  mpq_class fair_chance(std::size_t row, std::size_t position) const;
  mpq_class chance(std::size_t row, std::size_t position) const;
};

// The graph must be finished and free of faults. Cards count from 0. Time grows with the number of cards asked for,
// times the cards that the edges move, times the digits of the total. Throws Undecided for work that cannot fit.
PositionTable position_table(const Graph& graph, std::span<const Slot> cards, const Resources& resources);
PositionTable position_table(const Graph& graph, const Resources& resources);  // for every card

}  // namespace shuffleproof
