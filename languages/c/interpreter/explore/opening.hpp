// The state from which one size is explored: the call on n cards, with the cards known and, if they may be, tagged.
#pragma once

#include <optional>

#include "languages/c/interpreter/deck/plan.hpp"
#include "languages/c/interpreter/explore/deck.hpp"
#include "languages/c/interpreter/explore/second_call.hpp"

namespace shuffleproof::c {

struct Opening {
  Setting setting;
  Deck deck;
  Handling handling = Handling::unseen;
  bool has_made_up_cards = false;
  std::optional<std::string> doubt;    // why a path that ends well proves nothing
  std::optional<Fault> fault;          // one that single runs have met, and that the graph would not show
  std::optional<std::string> warning;  // of what a second call would do
  bool is_second_call = false;         // the one which is explored
};

// Fills in what the context knows of cards and seeds. Throws Undecided.
Opening open_size(Context& context, const Plan& plan, std::uint32_t cards, Handling handling);

}  // namespace shuffleproof::c
