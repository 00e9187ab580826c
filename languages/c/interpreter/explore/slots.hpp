// Lists of which card is in each slot of a state, and the moves between them.
#pragma once

#include <vector>

#include "languages/c/interpreter/run/state.hpp"

namespace shuffleproof::c {

std::vector<Slot> in_order(std::uint32_t cards);

Move move_between(const std::vector<Slot>& before, const std::vector<Slot>& after);

// After the cards that a state has come the lost ones, and then those not yet made, which the key names.
std::vector<Slot> with_absent_cards(std::vector<Slot> present, const State& state, const std::vector<Slot>& before);

}  // namespace shuffleproof::c
