// The writers of `paths`.
#pragma once

#include <optional>

#include "enumerate/engines/paths.hpp"
#include "report/result_stream.hpp"

namespace shuffleproof {

struct PathsStyle {
  std::optional<Order> to;  // keep only the paths that end here
  bool blank = false;       // leave the orders and chances out, for a worksheet
};

// As JSON or in a table format.
void write_paths(ResultStream& stream, const PathsStyle& style, const ResultHead& head, const PathList& paths);

}  // namespace shuffleproof
