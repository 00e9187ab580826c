// The sections of the page, in the order that a lecture takes.
#pragma once

#include <span>
#include <string>

#include "report/page/lecture.hpp"
#include "report/page/markup.hpp"

namespace shuffleproof::page {

using Lectures = std::span<const Lecture>;

void write_programs(Output& output, Lectures lectures);
void write_paths(Output& output, Lectures lectures);
void write_counts(Output& output, Lectures lectures);
void write_pigeonholes(Output& output, Lectures lectures);
void write_growth(Output& output, Lectures lectures);
void write_positions(Output& output, Lectures lectures);
void write_proofs(Output& output, Lectures lectures);

// The id of the shuffle's listing.
inline std::string listing_id(Lectures lectures, const Lecture& lecture) {
  return fmt::format("listing-{}", &lecture - lectures.data() + 1);
}

}  // namespace shuffleproof::page
