// Splits the values of a draw into the cases that a term tells apart, without trying each value.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "languages/common/bits.hpp"
#include "languages/common/terms.hpp"

namespace shuffleproof::native {

// first, first + step, ...
struct Progression {
  Exact first = 0;
  Exact step = 1;
  Exact count = 1;

  Exact at(Exact index) const { return first + index * step; }
  Exact last() const { return at(count - 1); }
};

// Values that a draw may still have.
using Domain = std::vector<Progression>;

struct Case {
  std::uint64_t bits = 0;  // the value of the term
  std::shared_ptr<const Domain> domain;
};

struct Split {
  enum class Problem { none, too_many, undefined };

  std::vector<Case> cases;  // in ascending order of the term, taken as signed
  Problem problem = Problem::none;
  std::uint64_t steps = 0;
};

Split split(const Terms& terms, TermId term, const Domain& domain);

// A bound on how many values an integer term takes over a range of the draw, if one is plain to see.
std::optional<Exact> values_at_most(const Terms& terms, TermId term, const Progression& range);

}  // namespace shuffleproof::native
