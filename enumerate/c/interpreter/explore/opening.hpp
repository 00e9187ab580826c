// The state from which one size is explored: the call on n cards, with the cards known and, if they may be, tagged.
#pragma once

#include <optional>

#include "enumerate/c/interpreter/deck/plan.hpp"
#include "enumerate/c/interpreter/explore/deck.hpp"

namespace shuffleproof::c {

// Cards go unseen until some path shows that the code depends on their values.
enum class Handling { unseen, by_value };

struct Opening {
  Setting setting;
  Deck deck;
  std::optional<Fault> seeding_fault;  // one that takes two calls to see
  bool has_made_up_cards = false;
  std::optional<std::string> warning;  // about a second call
};

// Fills in what the context knows of cards and seeds. Throws Undecided.
Opening open_size(Context& context, const Plan& plan, std::uint32_t cards, Handling handling);

}  // namespace shuffleproof::c
