// Which values are the cards of a call, and where they first lie. Trial runs propose them; that each path ends with
// these very cards is then checked as it is explored.
#pragma once

#include <optional>
#include <vector>

#include "languages/c/interpreter/call/setup.hpp"

namespace shuffleproof::c {

struct CardOrigin {
  // A sequence that holds them all, at the start or else at the first draw.
  std::optional<Sequence> holder;
  bool is_at_first_draw = false;

  // Or else a state that has one of each in these places, if any run has made them.
  State made;
  std::vector<Address> places;
  const Site* home = nullptr;  // where the deck's memory came from

  std::uint32_t result_length = 0;  // less than the number of cards, for a sample
};

// Throws Undecided if the call does not deal so many different cards.
CardOrigin origin_of_cards(Unit& unit, const PreparedCall& call);

}  // namespace shuffleproof::c
