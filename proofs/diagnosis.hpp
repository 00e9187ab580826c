// Names the mistake behind a verdict, and its remedy, as far as a little work allows. No verdict rests on this.
#pragma once

#include <optional>
#include <string>

#include "proofs/check.hpp"

namespace shuffleproof {

// For a result that is biased or faulty. `asked` is what -n gave.
void diagnose(Shuffle& shuffle, const std::optional<SizeRange>& asked, const Resources& resources, CheckResult& result);

// What the verdict takes the program to mean where its text does not say; empty if there is nothing of the kind.
std::string implied_reading(const Shuffle& shuffle);

}  // namespace shuffleproof
