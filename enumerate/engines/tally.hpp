// Sums up a table of counts by a goal. For the orders of a whole deck, sweep/digest does so without a table.
#pragma once

#include "enumerate/engines/count.hpp"

namespace shuffleproof {

// Adds up the orders of the whole deck by their outcomes.
CountTable by_outcome(CountTable orders, const OutcomeSpace& space);

// The table has a count for each possible outcome, and they add up to `total`. They go out as counts of `paths` if
// that is given, which the table must have room for, and else in lowest terms.
Counts tally(CountTable table, const mpz_class& total, const std::optional<mpz_class>& paths, const OutcomeSpace& space,
             const CountRequest& request);

}  // namespace shuffleproof
