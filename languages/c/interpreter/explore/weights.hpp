// Turns the cases of a wide draw into outcomes, and applies the allowance for a draw that is very nearly fair.
#pragma once

#include <optional>
#include <vector>

#include "languages/c/interpreter/run/state.hpp"
#include "languages/c/protocol.hpp"

namespace shuffleproof::c {

// The values of a draw that took one way through the code.
struct Leaf {
  std::shared_ptr<const Domain> domain;
  Arrival arrival;
};

// How often the likeliest and the rarest value come up, of values that were taken to be equally likely.
struct Unevenness {
  Weight likeliest = 1;
  Weight rarest = 1;

  bool exceeds(const Unevenness& other) const;
};

struct UnevenDraw {
  Unevenness unevenness;
  int line = 0;  // 0 for none
};

struct Weighed {
  Weight total = 0;
  std::vector<Outcome> outcomes;  // numbered from 0, with any that are set aside, as by a rejection, last
  Unevenness evened_out;
};

enum class Evening { on, off };

Weighed weigh(const Draw& draw, std::vector<Leaf> leaves, Evening allowance);

// "1.0000000242", rounded up.
std::string ratio_of(const Unevenness& unevenness);

}  // namespace shuffleproof::c
