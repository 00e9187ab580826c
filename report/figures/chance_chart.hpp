// The distribution of a question's value, beside the one that a fair shuffle gives.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "report/chance_writer.hpp"
#include "report/figures/canvas.hpp"

namespace shuffleproof {

// A chart for each, all on one scale. One with no distribution shows its two means. None may be a failure.
std::vector<Figure> draw_chances(std::span<const ChanceResult* const> results, std::string_view question);

}  // namespace shuffleproof
