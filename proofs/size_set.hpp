// Sets of sizes, and the ways they are written.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "proofs/kernel/proof.hpp"
#include "support/sizes.hpp"

namespace shuffleproof {

using SizeSet = std::vector<SizeRange>;  // ascending, with gaps between

// The range must begin after all that is in the set.
void append(SizeSet& sizes, const SizeRange& range);

// "54", "3..", "2,4..8"
std::string to_text(const SizeSet& sizes);

// "at n = 54", "for every n", "at n = 2 and for every n >= 4"
std::string in_words(const SizeSet& sizes);

// All that the steps show, with neighbouring sizes joined. The steps must be in ascending order of size.
std::vector<kernel::Claim> claims_of(std::span<const kernel::Step> steps);

// The sizes of the claims that have this outcome. The claims must be in ascending order of size.
SizeSet sizes_with(kernel::Outcome outcome, std::span<const kernel::Claim> claims);

}  // namespace shuffleproof
