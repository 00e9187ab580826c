// Follows one call of the shuffle, with fixed dice, so that it can be compared with another.
#pragma once

#include <optional>
#include <vector>

#include "languages/c/interpreter/deck/plan.hpp"

namespace shuffleproof::c {

enum class Ending { shuffled, ran_on, faulted, not_modelled };

struct Course {
  State entry;
  ConstantSeeds seeds;  // after it
  Ending ending = Ending::shuffled;
  Fault fault;
  std::vector<Exact> draws;        // how many values each could take
  std::vector<std::size_t> order;  // where each card of the deck has come from
  std::optional<State> after;      // once the function has returned
};

Course first_course(Unit& unit, const Plan& plan, const Setting& setting);
// It is given twice the steps, and knows the seeds of the earlier one.
Course next_course(Unit& unit, const Plan& plan, const Setting& setting, const Course& earlier, const State& entry);

}  // namespace shuffleproof::c
