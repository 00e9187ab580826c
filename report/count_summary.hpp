// The summaries of `count`.
#pragma once

#include <span>

#include "report/count_figures.hpp"

namespace shuffleproof {

// As text, for shuffles of one size, side by side where they fit. None may be a failure.
void write_closing_summary(Output& output, std::span<const CountResult* const> results);

// A row for each result, in any table format.
void write_summary_rows(Output& output, Format format, std::span<const CountResult> results);

}  // namespace shuffleproof
