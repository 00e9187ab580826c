// A small deck's graph as a Markov chain whose states are a node and an order, with alike states lumped into one.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <map>
#include <vector>

#include "proofs/kernel/budget.hpp"
#include "proofs/kernel/outcomes.hpp"

namespace shuffleproof::kernel {

struct OrderChain {
  using Row = std::map<std::size_t, mpz_class>;  // the chance of each next state, times the denominator

  // Throws a Rejection if the graph can fault or has too many cards, so every path ends but for a chance of 0.
  OrderChain(const Graph& graph, Budget& budget);

  std::vector<Row> rows;                      // state 0 is at the first draw
  std::map<std::size_t, PackedDeck> endings;  // the states that have ended; each leads only to itself
  mpz_class denominator = 1;

 private:
  void lump(Budget& budget);
};

}  // namespace shuffleproof::kernel
