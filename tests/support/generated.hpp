// Property tests on generated programs. They are seeded, and RapidCheck shrinks a program that fails.
#pragma once

#include <functional>
#include <string>

namespace shuffleproof::testing {

struct ProgramMix {
  int programs = 200;
  int most_cards = 4;
  bool retries = false;  // loops that can draw without end
  bool faults = false;   // slips that often fault; without them, no program does
  bool values = false;   // tests of the cards' values, and arithmetic on them
};

// True if the property holds for each program and size. On a failure it prints the seed and the shrunk program.
bool holds_for_generated(const ProgramMix& mix,
                         const std::function<bool(const std::string& program, int cards)>& property);

}  // namespace shuffleproof::testing
