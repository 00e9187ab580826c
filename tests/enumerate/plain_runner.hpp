// The meaning of a program, as plainly as it can be written: the syntax tree is run from the start for each path.
// It shares only the parser with the product, so it checks the compiler, the liveness analysis and the graph.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "enumerate/engines/orders.hpp"

namespace shuffleproof::testing {

struct PlainPath {
  std::vector<std::int64_t> draws;
  mpq_class chance = 1;
  std::optional<Order>
      order;             // the result; none if the path faults, or runs far longer than any generated program should
  bool cut_off = false;  // it wanted more than the most draws
};

// In lexicographic order; none if there are more than most_paths. `take` is as for --take, or 0 for the whole result.
std::optional<std::vector<PlainPath>> plain_paths(const std::string& program, int cards, std::size_t most_draws,
                                                  std::size_t most_paths, std::int64_t take = 0);

}  // namespace shuffleproof::testing
