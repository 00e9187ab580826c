// Writes the number of paths through a program's loops as a formula in n.
#pragma once

#include <string>
#include <vector>

#include "proofs/kernel/normal_loop.hpp"

namespace shuffleproof {

// "n^n", or "(n-1)^k * 2^n". The size of each draw's range must depend on n alone. An exponent that is not linear in n
// is written "k". Empty if the loops make no draw.
std::string paths_in_n(const std::vector<kernel::NormalLoop>& loops);

}  // namespace shuffleproof
