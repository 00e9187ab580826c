// A verdict is about one call. This makes the next one, to see whether the first has left something that changes it.
#pragma once

#include <optional>
#include <string>

#include "enumerate/c/interpreter/explore/opening.hpp"

namespace shuffleproof::c {

// The same call again, in the memory that the first has left.
State called_again(State state, const State& entry);

// For a first call that uses its deck up: the entry again, with only the flags and generators that the call has set.
State entered_again(const State& after, State entry);

// A warning, if a second call would not behave as the first does.
std::optional<std::string> check_second_call(Unit& unit, const Plan& plan, const Setting& setting, Handling handling);

}  // namespace shuffleproof::c
