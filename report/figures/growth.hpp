// How the bias changes with n, or with a parameter: a line for each shuffle.
#pragma once

#include "report/figures/canvas.hpp"
#include "report/figures/distribution.hpp"

namespace shuffleproof {

// One shuffle at ascending sizes. None is a failure.
using Growth = std::vector<DistributionResult>;

enum class Measure { total_variation, likeliest_order };

// There must be at least one growth, and none may be empty.
Figure draw_growth(std::span<const Growth* const> growths, Measure measure);

// Both measures, unless the likeliest order is too far above fair for an axis.
std::vector<Figure> draw_growths(std::span<const Growth* const> growths);

// The total variation over the runs of a range of one parameter, which for riffles is the cut-off curve.
Figure draw_runs(std::span<const DistributionResult* const> runs);

}  // namespace shuffleproof
