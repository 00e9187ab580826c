// Tells the arrays that change beside a deck, and are plainly no deck: a temporary for one card, or a tally.
#pragma once

#include "languages/c/interpreter/deck/trial.hpp"

namespace shuffleproof::c {

bool is_bystander(Program& program, const Setting& setting, const Trial& trial, std::size_t sequence);

}  // namespace shuffleproof::c
