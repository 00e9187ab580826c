// The report: one HTML file that fetches nothing, and is complete without its script.
#pragma once

#include <span>

#include "report/page/lecture.hpp"

namespace shuffleproof {

void write_page(Output& output, std::span<const Lecture> lectures);

}  // namespace shuffleproof
