// The loops over counters of up to a machine word, compiled once for each instruction set.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "enumerate/engines/sweep/counters.hpp"

namespace shuffleproof::sweep {

struct WordSurvey {
  std::uint64_t least;
  std::uint64_t most;
  std::uint64_t nonzero;
  std::uint64_t above;
  std::uint64_t low_halves_above;  // the sum of those above, in two parts so that it cannot overflow
  std::uint64_t high_halves_above;
};

// The caller rules out overflow. No result depends on which instruction set is used.
struct VectorCode {
  std::string_view name;
  // Of one width. It jumps about in the term, which the processor cannot foresee, so it fetches the next one meanwhile.
  void (*add_gathered)(Counters sum, Counters term, Gather gather, const std::byte* next_term);
  void (*add_scaled)(Counters sum, Counters term, std::uint64_t factor);  // the sum is at least as wide
  void (*copy)(Counters to, Counters from);
  std::uint64_t (*largest)(Counters counters);
  WordSurvey (*survey)(Counters counters, std::uint64_t threshold);
};

// Those that this processor can run, the fastest first. The last is plain C++.
std::span<const VectorCode> vector_codes();

}  // namespace shuffleproof::sweep
