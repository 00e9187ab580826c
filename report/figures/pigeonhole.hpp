// The pigeonhole picture: the paths dealt out evenly among the orders, and those that are left over.
#pragma once

#include "report/figures/canvas.hpp"
#include "report/figures/distribution.hpp"

namespace shuffleproof {

// Where the paths are not equally likely, it deals out the equal shares of which every chance is made.
Figure draw_pigeonhole(const DistributionResult& result);

}  // namespace shuffleproof
