// The report: one HTML file that fetches nothing, and is complete without its script.
#pragma once

#include <span>

#include "report/page/lecture.hpp"

namespace shuffleproof {

// There must be a lecture. `left_out` says why other inputs have none.
void write_page(Output& output, std::span<const Lecture> lectures, std::span<const CheckResult> left_out);

}  // namespace shuffleproof
