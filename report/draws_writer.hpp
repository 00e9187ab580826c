// The writers of `draws`.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>
#include <span>

#include "report/result.hpp"

namespace shuffleproof {

struct DrawFigures {
  mpq_class expected;
  std::optional<mpq_class> at_most;  // the chance that the number asked about suffices
};

using DrawsResult = Result<DrawFigures>;

void write_draws(Output& output, Format format, std::span<const DrawsResult> results,
                 std::optional<std::uint64_t> at_most);

}  // namespace shuffleproof
