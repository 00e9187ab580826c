// Code that holds several shuffles, none of which only serves another.
#pragma once

#include <utility>
#include <vector>

#include "languages/common/call_record.hpp"
#include "support/errors.hpp"

namespace shuffleproof {

// Thrown on opening. A command that can judge each opens the source again, with one of the calls as Source::call.
struct RivalShuffles : InputError {
  RivalShuffles(Problem problem, std::vector<CallRecord> found)
      : InputError(std::move(problem)), calls(std::move(found)) {}

  std::vector<CallRecord> calls;  // in the order of the text
};

}  // namespace shuffleproof
