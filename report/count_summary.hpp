// The summaries of `count`.
#pragma once

#include <span>

#include "enumerate/engines/count.hpp"
#include "report/result.hpp"

namespace shuffleproof {

using CountResult = Result<Counts>;

inline Verdict verdict_of(const CountResult& result) {
  return result.failure ? result.failure->verdict : result.figures.uniform() ? Verdict::uniform : Verdict::biased;
}

// As text, for shuffles of one size, side by side where they fit. None may be a failure.
void write_closing_summary(Output& output, std::span<const CountResult* const> results);

// A row for each result, in any table format.
void write_summary_rows(Output& output, Format format, std::span<const CountResult> results);

}  // namespace shuffleproof
