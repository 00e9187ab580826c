// The heat map of the chance of each card in each position.
#pragma once

#include "report/figures/canvas.hpp"
#include "report/positions_writer.hpp"

namespace shuffleproof {

// Throws Undecided if a map of so many cards cannot be drawn. Saves working out the table in vain.
void require_mappable(int cards);

// It must not be a failure.
Figure draw_heat_map(const PositionsResult& result);

}  // namespace shuffleproof
