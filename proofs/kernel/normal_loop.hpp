// The normal form of a loop: swaps and moves whose bounds are linear. Its checker shows that it cannot fault.
#pragma once

#include <gmpxx.h>

#include <optional>
#include <span>
#include <vector>

#include "proofs/kernel/arithmetic/polynomial.hpp"
#include "proofs/kernel/kernel.hpp"
#include "proofs/kernel/linear.hpp"

namespace shuffleproof::kernel {

// A swap of two positions, or a move from one to the other. Positions count from 0.
struct Action {
  bool is_swap;
  Linear from;
  Linear to;
};

struct NormalLoop {
  SizeRange sizes;
  // Each unknown from Linear::turn on runs from 0 to its count less 1. A count depends only on earlier unknowns.
  std::vector<Linear> counts;
  std::vector<Action> actions;
  std::vector<Linear>
      keys;  // the positions at which it writes numbers to another array, by which the deck may later be sorted
  std::vector<Polynomial> key_widths;  // in n, of each turn's further draws, which go straight into a key
  // How often the whole loop runs, each time alike: at least once, or if not known, a number that n fixes, perhaps 0.
  std::optional<mpz_class> passes = 1;
  // The program does what this form says only if, in each of these lists, some form is always 0.
  std::vector<std::vector<Linear>> some_zero;

  const Linear& turns() const { return counts.front(); }
  std::span<const Linear> draw_widths() const { return std::span(counts).subspan(1); }

  // For every size, turn and draw. Exact, since a linear form is least at an end of each range.
  bool always_at_most(const Linear& low, const Linear& high) const;
  bool always_equal(const Linear& a, const Linear& b) const { return always_at_most(a, b) && always_at_most(b, a); }
};

// Normalises the program, and checks each loop at all the sizes: no range is empty, and no index leaves the deck.
// Throws a Rejection otherwise.
std::vector<NormalLoop> fault_free_loops(const ShuffleSubject& shuffle, const SizeRange& sizes);

}  // namespace shuffleproof::kernel
