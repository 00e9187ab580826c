// The graph is that of one call. This makes the next one, to see whether the first leaves something that changes it.
#pragma once

#include <optional>
#include <string>

#include "languages/c/interpreter/deck/plan.hpp"

namespace shuffleproof::c {

// Cards go unseen until some path shows that the code depends on their values.
enum class Handling { unseen, by_value };

// In what way a second call is unlike the first.
enum class Difference { none, faults, runs_on, draws_nothing, other };

// Whether the program makes such a call. With no main, any caller might.
enum class Occurs { surely, perhaps, not_seen };

struct SecondCall {
  Difference difference = Difference::none;
  Fault fault;                                             // if it faults, or if the first call repeats its own draws
  State entry;                                             // if it runs on or draws nothing
  ConstantSeeds seeds{ConstantSeeds::Phase::unexplained};  // for the exploring
  Occurs occurs = Occurs::surely;
};

// What a caller could reset between calls is taken to be reset, unless main shows that it is not.
SecondCall second_call_of(Unit& unit, const Plan& plan, const Setting& setting, Handling handling);

}  // namespace shuffleproof::c
