// The counts against the fair line: as bars, or as a sorted curve.
#pragma once

#include <span>
#include <vector>

#include "report/figures/canvas.hpp"
#include "report/figures/distribution.hpp"

namespace shuffleproof {

// The bars or the sorted curve of each, all on one scale. None may be a failure.
std::vector<Figure> draw_distributions(std::span<const DistributionResult* const> results);

}  // namespace shuffleproof
