// Rewrites a program as loops in normal form, by symbolic execution. It reads shapes and compares no bounds: all that
// must hold of the numbers is left in the normal form, for its checker.
#pragma once

#include <vector>

#include "proofs/kernel/kernel.hpp"
#include "proofs/kernel/normal_loop.hpp"

namespace shuffleproof::kernel {

// The loops, and sorts between them, are all that the program does to the deck. No loop reads what another has drawn.
// A card is only ever swapped, moved or sorted by a number, so its value cannot matter, and the result is the deck.
// Throws a Rejection if the program is of another shape.
std::vector<NormalLoop> normalise(const ShuffleSubject& shuffle, const SizeRange& sizes);

}  // namespace shuffleproof::kernel
