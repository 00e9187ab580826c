// Gathers what is said beside a verdict: its subject, what it assumes, and the warnings.
#pragma once

#include "languages/c/interpreter/explore/opening.hpp"
#include "languages/c/interpreter/explore/weights.hpp"

namespace shuffleproof::c {

Notes notes_on(const Context& context, const Plan& plan, const Opening& opening, const UnevenDraw& worst);

}  // namespace shuffleproof::c
