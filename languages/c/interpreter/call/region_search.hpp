// Searches for a shuffle that is only part of a longer function.
#pragma once

#include "languages/c/interpreter/call/attempts.hpp"

namespace shuffleproof::c {

// Tries the loops around each draw. The best proposal is left in the attempts.
void search_regions(CallBuilder& builder, Attempts& attempts, const CallRecord& record);

}  // namespace shuffleproof::c
