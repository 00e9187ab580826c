// Counts samples without counting orders, so that a few cards of a large deck are in reach.
#pragma once

#include "enumerate/engines/flow.hpp"
#include "enumerate/engines/outcome_space.hpp"
#include "support/resources.hpp"

namespace shuffleproof {

// A count for each outcome, by rank, in so many limbs. They add up to flow.total(). Time grows with the arcs times
// the outcomes. Throws Undecided for work that cannot fit.
CountTable count_samples(const Flow& flow, const OutcomeSpace& space, std::size_t limbs, const Resources& resources);

}  // namespace shuffleproof
