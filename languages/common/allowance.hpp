// The allowance: a draw whose chances are within a factor 1.00001 of what its author meant counts as meant.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "enumerate/graph/machine.hpp"

namespace shuffleproof::native {

mpq_class allowed_ratio();

// The values of a wide draw that take one way through the code.
struct DrawCase {
  Weight weight = 0;
  std::uint32_t arrival = 0;  // equal for cases that come to the same
  bool is_set_aside = false;  // it faults, or may be drawn again with the cards unmoved
};

// Evens out the weights of cases that are nearly equally likely, and puts any others last. A coin that is a simple
// fraction but for rounding, as in `drand48() < 1.0 / 3`, is given that fraction. Cases that come to the same may be
// joined. Returns the figure for Allowance::ratio, which is 1 if no chance has changed.
mpq_class apply_allowance(std::vector<DrawCase>& cases);

Weight total_of(const std::vector<DrawCase>& cases);

}  // namespace shuffleproof::native
