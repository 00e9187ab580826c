// Finds the loops that only count their turns, in the code of the user's files.
#pragma once

#include <optional>
#include <vector>

#include "languages/scripted/code/program.hpp"

namespace shuffleproof::scripted {

// A loop that is left by its test alone. It is either Python's loop over a range, or it has a counter that steps by 1
// towards a bound, once in each turn.
struct CountedLoop {
  Address top = 0;   // loads the counter, or the iterator of the range
  Address test = 0;  // the jump out of the loop

  bool is_over_range = false;  // then the rest does not apply

  Address bound = 0;  // where the code of the bound starts. It is the test itself in `while (turns--)`.
  Address step = 0;   // where the code that steps the counter starts. It is the top in `while (turns-- > 0)`.
  Address after_step = 0;
  int direction = 0;

  bool has_bound() const { return bound != test; }
};

std::vector<CountedLoop> counted_loops_of(const Program& program);

}  // namespace shuffleproof::scripted
