// All that the page shows of one shuffle. It is worked out first, and the page's writers only format it.
#pragma once

#include <optional>

#include "enumerate/shuffle.hpp"
#include "proofs/check.hpp"
#include "report/figures/growth.hpp"
#include "report/figures/tree.hpp"
#include "report/positions_writer.hpp"
#include "report/trace_writer.hpp"

namespace shuffleproof {

// The figures of one part of the page, at the first of several sizes that was in reach.
template <class Figures>
struct Part {
  Result<Figures> result;
  std::optional<ResultHead> passed_over;  // the size that was wanted, if another is shown, and why
};

struct Lecture {
  Source source;
  bool is_opened = false;
  bool has_other_arrays = false;  // so cards may be outside the deck between draws
  CheckResult check;
  std::optional<TraceResult> failing_path;
  Part<PathTree> tree;
  Part<Distribution> distribution;
  Growth growth;
  std::optional<ResultHead> growth_end;  // the size that stopped it early
  Part<PositionTable> positions;

  bool is_readable() const { return check.verdict != Verdict::error && is_opened; }
};

}  // namespace shuffleproof
