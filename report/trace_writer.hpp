// The writers of `trace`.
#pragma once

#include "enumerate/engines/trace.hpp"
#include "report/result_stream.hpp"

namespace shuffleproof {

using TraceResult = Result<Trace>;

// A path that ends in a fault has both its steps and a failure.
void write_trace(ResultStream& stream, const TraceResult& result);

}  // namespace shuffleproof
