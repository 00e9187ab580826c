// The counts of one shuffle at one size, cut down to what a figure can show.
#pragma once

#include <span>
#include <vector>

#include "report/count_listing.hpp"
#include "report/figures/canvas.hpp"

namespace shuffleproof {

// At most one of `bars` and `curve` is filled.
struct Distribution {
  Counts counts;  // without its table
  Listing listing = Listing::none;
  std::vector<OrderCount> bars;
  std::vector<mpz_class> curve;  // evenly spaced samples of the counts, from the greatest to the least

  mpq_class times_fair(const mpz_class& count) const { return fraction_of(count) * order_count(counts.cards); }
  mpq_class fraction_of(const mpz_class& count) const;
  std::string amount(const mpz_class& count) const;  // "5 of 27 paths", or "weight 2 of 8"
};

using DistributionResult = Result<Distribution>;

// Bars while they can be told apart, and else a curve, which takes a sort of the table.
Distribution distribution_of(Counts counts, Listing listing);

// The bars or the sorted curve of each, all on one scale. None may be a failure.
std::vector<Figure> draw_distributions(std::span<const DistributionResult* const> results);

}  // namespace shuffleproof
