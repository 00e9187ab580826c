// Says which call a verdict is about.
#pragma once

#include "languages/c/interpreter/call/setup.hpp"

namespace shuffleproof::c {

Notes notes_on(CallBuilder& builder, const CallRecord& record, std::uint32_t cards);

}  // namespace shuffleproof::c
