// Names the mistake behind a verdict, and its remedy, as far as a little work allows. No verdict rests on this.
#pragma once

#include "proofs/check.hpp"

namespace shuffleproof {

void name_mistake(Shuffle& shuffle, const Resources& resources, CheckResult& result);

}  // namespace shuffleproof
