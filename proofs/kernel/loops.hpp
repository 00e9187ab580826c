// Reads a program as loops of swaps whose bounds are linear, and shows that it cannot fault at any of the sizes.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <vector>

#include "proofs/kernel/kernel.hpp"

namespace shuffleproof::kernel {

// A constant plus whole multiples of unknowns: n, the number of turns that a loop has made, and its draws.
class Linear {
 public:
  static constexpr std::size_t constant = 0, size = 1, turn = 2, first_draw = 3;  // the indices of the terms

  Linear(const mpz_class& value) : terms_{value} {}  // NOLINT(google-explicit-constructor): a number is linear
  Linear(int value) : terms_{mpz_class(value)} {}    // NOLINT(google-explicit-constructor)
  static Linear unknown(std::size_t index);

  mpz_class operator[](std::size_t index) const { return index < terms_.size() ? terms_[index] : 0; }
  bool only_before(std::size_t index) const;  // whether every term from this index on is 0
  Linear with(std::size_t index, const Linear& value) const;

  Linear operator*(const mpz_class& factor) const;
  Linear operator+(const Linear& other) const;
  Linear operator-(const Linear& other) const { return *this + other * -1; }

 private:
  std::vector<mpz_class> terms_;
};

// A swap of two positions, or a move from one to the other. Positions count from 0.
struct Action {
  bool is_swap;
  Linear from;
  Linear to;
};

struct LinearLoop {
  SizeRange sizes;
  // Each unknown from Linear::turn on runs from 0 to its count less 1. A count is at least 1, and depends only on
  // earlier unknowns.
  std::vector<Linear> counts;
  std::vector<Action> actions;

  const Linear& turns() const { return counts.front(); }
  std::span<const Linear> draw_widths() const { return std::span(counts).subspan(1); }

  // For every size, turn and draw. Exact, since a linear form is least at an end of each range.
  bool always_at_most(const Linear& low, const Linear& high) const;
  bool always_equal(const Linear& a, const Linear& b) const { return always_at_most(a, b) && always_at_most(b, a); }
};

// The loops, one after another, are all that the program does to the deck, and none reads what another has drawn.
// Throws a Rejection if the program is of another shape, if a loop may make no turn, or if it may fault.
std::vector<LinearLoop> read_loops(const ShuffleSubject& shuffle, const SizeRange& sizes);

}  // namespace shuffleproof::kernel
