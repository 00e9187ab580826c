// The heat map of the chance of each card in each position.
#pragma once

#include "report/figures/canvas.hpp"
#include "report/positions_writer.hpp"

namespace shuffleproof {

// Throws Undecided if a map of so many cards cannot be drawn. Saves working out the table in vain.
void require_mappable(int cards);

// The heat map; or for a set, which has no positions, a bar for each card. It must not be a failure.
Figure draw_positions(const PositionsResult& result);

// For the page, which keeps the legend in view while the map scrolls. The goal must not be a set.
Figure draw_map_alone(const PositionsResult& result);
Figure draw_legend_alone(const PositionsResult& result);

}  // namespace shuffleproof
