// The sweep: pushes a table of counts along the flow, so that paths which meet are added.
#pragma once

#include "enumerate/engines/sweep/digest.hpp"

namespace shuffleproof::sweep {

// What the tables will take, going by the average count. Throws Undecided if the additions are past their limit.
mpz_class estimate_bytes(const Flow& flow, const Layout& layout);

// Hands each block of the last table to the digest. `other_bytes` of the memory limit are already spoken for.
void run(const Flow& flow, const Layout& layout, const VectorCode& code, const Resources& resources,
         std::uint64_t other_bytes, Digest& digest);

}  // namespace shuffleproof::sweep
