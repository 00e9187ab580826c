// Which reductions could serve a function, as far as its text shows. Trying one costs a few runs.
#pragma once

#include "languages/c/interpreter/call/setup.hpp"
#include "languages/c/protocol.hpp"

namespace shuffleproof::c {

Styles styles_of(CallBuilder& builder);

}  // namespace shuffleproof::c
