// Tells a sort, a deal, a cut and rigging apart, from what a few runs of the code after a shuffle do to the deck.
#pragma once

#include <vector>

#include "languages/c/interpreter/deck/card.hpp"

namespace shuffleproof::c {

// In ascending order of weight.
enum class Treatment {
  none,
  uses,      // it sorts cards, or deals them out
  reorders,  // whichever cards they are, which cannot bias a fair shuffle
  rigs,      // it moves some cards because of what they are
  spoils,    // it writes one card over another
  redraws,   // it shuffles again, or does not, because of what the cards are
  discards,  // it never reads the cards, and prints something else
};

// One run of that code. Runs with the same seed make the same draws, on other cards.
struct Tail {
  std::vector<Print> before;  // both are empty if the deck has not changed
  std::vector<Print> after;
  bool has_drawn = false;
  bool has_shrunk = false;
  bool shuffles_again = false;
  int seed = 0;

  std::vector<std::size_t> changed_places() const;
  bool is_scrambled() const;
};

Treatment treatment_in(const std::vector<Tail>& runs, bool looks_at_cards);

}  // namespace shuffleproof::c
