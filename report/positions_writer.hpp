// The writers of `positions`.
#pragma once

#include "enumerate/engines/positions.hpp"
#include "report/result.hpp"

namespace shuffleproof {

using PositionsResult = Result<PositionTable>;

// As a heat map in text, and as exact fractions in JSON and the other table formats. It must not be a failure.
void write_positions(Output& output, Format format, const PositionsResult& result, int threads);

}  // namespace shuffleproof
