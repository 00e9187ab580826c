// All that the page shows of one shuffle. It is worked out first, and the page's writers only format it.
#pragma once

#include <optional>

#include "languages/shuffle.hpp"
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

// What a figure shows at one size.
struct VerdictAtSize {
  Verdict verdict;
  int n;
};

struct Lecture {
  Source source;  // for a run of a range, named by its label
  Goal goal = Goal::order;
  bool has_other_arrays = false;  // so cards may be outside the deck between draws
  CheckResult check;
  std::optional<VerdictAtSize> worse_than_verdict;  // at a size that the verdict does not cover
  std::optional<TraceResult> failing_path;
  Part<PathTree> tree;
  std::optional<TraceResult> one_path;  // dealt from a seed, if the tree is out of reach
  Part<Distribution> distribution;
  Growth growth;
  std::optional<ResultHead> growth_end;  // the size that stopped it early
  Part<PositionTable> positions;
};

struct LectureRequest {
  std::optional<SizeRange> sizes;  // one size, if any was asked for
  bool stands_alone = false;       // no other shuffle shares the page
  std::optional<RunOfRange> run;
};

// Works out each part at the best size that is in reach. A part that fails costs only that part. Throws InputError if
// the shuffle itself is in error.
Lecture prepare_lecture(Shuffle& shuffle, const LectureRequest& request, const Resources& resources);

}  // namespace shuffleproof
