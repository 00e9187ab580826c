// Looks for a run of the program that makes a second call. That can exhibit a fault, and shows nothing else.
#pragma once

#include <optional>

#include "languages/c/interpreter/call/trial.hpp"

namespace shuffleproof::c {

struct SecondCall {
  State entry;
  bool follows_judged_call = true;  // and not one on other input, which may have another deck
};

// Follows the program through a trial run of its first call, and tries answers to what it then asks.
std::optional<SecondCall> find_second_call(CallBuilder& builder, const PreparedCall& call,
                                           const std::optional<SeedRules>& rules);

}  // namespace shuffleproof::c
