// Checks many inputs at once, such as a folder of submissions. Each has limits of its own, and costs only its own row.
#pragma once

#include <vector>

#include "cli/invocation.hpp"
#include "proofs/check.hpp"

namespace shuffleproof {

// One result for each shuffle that is named, and for each in a folder that is named or below it, in order of path.
// A file with rival shuffles has a result for each.
std::vector<CheckResult> check_all(const Invocation& invocation);

}  // namespace shuffleproof
