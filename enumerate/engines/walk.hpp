// The walk: follows each path in turn. It is the definition of the counts, and the check on the sweep.
#pragma once

#include "enumerate/engines/flow.hpp"
#include "enumerate/engines/orders.hpp"
#include "support/resources.hpp"

namespace shuffleproof::walk {

// Throws Undecided if there are too many paths.
mpz_class estimate_bytes(const Flow& flow, const Resources& resources);

// The counts add up to flow.total().
CountTable run(const Flow& flow, const Resources& resources);

}  // namespace shuffleproof::walk
