// The chance that each card is in a set: a bar for each, against the fair line.
#pragma once

#include "report/figures/canvas.hpp"
#include "report/positions_writer.hpp"

namespace shuffleproof {

// The goal must be a set, and the result no failure.
Figure draw_cards_taken(const PositionsResult& result);

}  // namespace shuffleproof
