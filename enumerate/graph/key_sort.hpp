// A shuffle that does nothing but sort the deck by random keys, or riffle it. Its graph would be far too large, and
// these few figures say as much. Like the graph, it is plain data that a front end vouches for.
#pragma once

#include <gmpxx.h>

#include <cstdint>

#include "enumerate/graph/notes.hpp"

namespace shuffleproof {

// Each card gets its key in the same way, from a draw of its own.
struct KeySort {
  mpz_class values = 1;      // of that draw, all equally likely
  mpz_class most_alike = 1;  // at most so many of them give one key
  bool is_stable = false;    // cards with equal keys end in the order in which they started

  // If not 0, the shuffle is so many `riffle` statements. That is the inverse of a stable sort with 2^riffles values.
  std::uint64_t riffles = 0;

  int line = 0;
  Notes notes;
};

}  // namespace shuffleproof
