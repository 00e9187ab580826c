// The counts of one shuffle at one size, cut down to what a figure can show.
#pragma once

#include <vector>

#include "report/count_figures.hpp"

namespace shuffleproof {

// At most one of `bars` and `curve` is filled.
struct Distribution {
  Counts counts;  // without its table
  Listing listing = Listing::none;
  std::vector<OrderCount> bars;
  std::vector<mpz_class> curve;  // evenly spaced samples of the counts, from the greatest to the least
};

using DistributionResult = Result<Distribution>;

// Bars while they can be told apart, and else a curve, which takes a sort of the table.
Distribution distribution_of(Counts counts, Listing listing);

}  // namespace shuffleproof
