// The sections of the page, in the order that a lecture takes, and the markup that they share.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "report/page/lecture.hpp"

namespace shuffleproof::page {

using Lectures = std::span<const Lecture* const>;

void write_programs(Output& output, Lectures lectures);
void write_paths(Output& output, Lectures lectures);
void write_counts(Output& output, Lectures lectures);
void write_pigeonholes(Output& output, Lectures lectures);
void write_growth(Output& output, Lectures lectures);
void write_positions(Output& output, Lectures lectures);
void write_proofs(Output& output, Lectures lectures);

inline std::string html(std::string_view text) { return escaped(text, Format::html); }

// Escaped, with `this` set as code.
std::string prose(std::string_view text);

// The line that stands in for a part that is out of reach, or faulty.
std::string absence(const ResultHead& result);

// Says which size was passed over, if one was.
template <class Figures>
std::string passed_over(const Part<Figures>& part) {
  return part.passed_over ? absence(*part.passed_over) : "";
}

// The id of the shuffle's listing.
std::string listing_id(Lectures lectures, const Lecture* lecture);

}  // namespace shuffleproof::page
