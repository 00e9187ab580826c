// The outcomes that the goal of a claim wants equally likely, and tables of weights for the orders of a small deck.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <unordered_map>

#include "enumerate/graph/graph.hpp"
#include "support/goal.hpp"
#include "support/limits.hpp"

namespace shuffleproof::kernel {

using PackedDeck = std::uint64_t;  // four bits for the card in each slot
using DeckWeights = std::unordered_map<PackedDeck, mpz_class>;
static_assert(limits::kernel_counted_cards < 16);

// Throws a Rejection if there are too many cards to pack.
PackedDeck deck_in_order(std::size_t cards);
PackedDeck moved(PackedDeck deck, const Move& move);

struct WantedOutcomes {
  Goal goal;
  std::size_t cards;
  std::size_t size;  // of the result, which is in the first slots at the end

  mpz_class count() const;

  // The result alone, with a set in ascending order.
  PackedDeck outcome_of(PackedDeck deck) const;
  bool includes(PackedDeck outcome) const;

  // The weights must add up to the total.
  bool are_equally_likely(const DeckWeights& decks, const mpz_class& total) const;
};

}  // namespace shuffleproof::kernel
