// How the bias grows with n: a line for each shuffle.
#pragma once

#include "report/figures/canvas.hpp"
#include "report/figures/distribution.hpp"

namespace shuffleproof {

// One shuffle at ascending sizes. None is a failure.
using Growth = std::vector<DistributionResult>;

enum class Measure { total_variation, likeliest_order };

// There must be at least one growth, and none may be empty.
Figure draw_growth(std::span<const Growth* const> growths, Measure measure);

}  // namespace shuffleproof
