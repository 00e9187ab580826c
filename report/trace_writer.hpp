// The writers of `trace`.
#pragma once

#include "enumerate/engines/trace.hpp"
#include "report/result.hpp"

namespace shuffleproof {

using TraceResult = Result<Trace>;

// A path that ends in a fault has both its steps and a failure.
void write_trace(Output& output, Format format, const TraceResult& result);

}  // namespace shuffleproof
