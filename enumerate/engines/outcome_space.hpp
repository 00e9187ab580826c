// The outcomes that a goal tells apart, and the chances that a fair shuffle gives them.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <string_view>

#include "enumerate/engines/orders.hpp"
#include "support/goal.hpp"

namespace shuffleproof {

// An outcome is a list of cards: the deck, a sample as it was dealt, or a set in ascending order.
struct OutcomeSpace {
  Goal goal = Goal::order;
  int cards = 0;
  int size = 0;  // of an outcome

  static OutcomeSpace of(const Graph& graph) { return {graph.goal, graph.cards, graph.result_size()}; }

  bool is_sample() const { return size < cards; }
  bool is_every_order() const { return goal == Goal::order && !is_sample(); }

  // Of a deck at the end of a path.
  Order outcome_of(Order deck) const;

  // Under `derangement` and `cycle` every order is possible, but only some are wanted. Otherwise all are wanted.
  bool wants(const Order& outcome) const;
  mpz_class wanted() const;
  mpz_class possible() const;

  // Lexicographic ranks among the possible outcomes, which must be fewer than 2^64.
  std::uint64_t rank_of(const Order& outcome) const;
  Order at(std::uint64_t rank) const;

  // A set has no positions, so it counts as one place that holds all its cards.
  int places() const { return goal == Goal::set ? 1 : size; }
  mpq_class fair_chance(Slot card, Slot place) const;

  // For one wanted outcome: "order", "ordered sample", "set", "derangement" or "cycle".
  std::string_view noun() const;

  bool operator==(const OutcomeSpace&) const = default;
};

}  // namespace shuffleproof
