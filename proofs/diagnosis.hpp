// Names the mistake behind a verdict, and its remedy, as far as a little work allows. No verdict rests on this.
#pragma once

#include <optional>

#include "proofs/check.hpp"

namespace shuffleproof {

// For a result that is biased or faulty. `asked` is what -n gave.
void diagnose(Shuffle& shuffle, const std::optional<SizeRange>& asked, const Resources& resources, CheckResult& result);

}  // namespace shuffleproof
