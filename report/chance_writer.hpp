// The writers of `chance`.
#pragma once

#include <span>
#include <string_view>

#include "questions/chance.hpp"
#include "report/result.hpp"

namespace shuffleproof {

using ChanceResult = Result<ChanceFigures>;

void write_chances(Output& output, Format format, std::span<const ChanceResult> results, std::string_view question);

}  // namespace shuffleproof
