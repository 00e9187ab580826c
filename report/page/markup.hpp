// Turns the program's plain sentences into HTML. Whatever returns HTML escapes what it is given.
#pragma once

#include <string>
#include <string_view>

#include "report/page/lecture.hpp"

namespace shuffleproof::page {

inline std::string html(std::string_view text) { return escaped(text, Format::html); }

// With `this` set as code.
std::string prose(std::string_view text);

// As prose, with the n^n and n >= 3 of a terminal set as a book would set them.
std::string mathematics(std::string_view text);

// Drops an opening "at n = 4", where the page has just named that size.
std::string_view without_size(std::string_view text, std::string_view size);

// The line that stands in for a part that is out of reach, or faulty.
std::string absence(const ResultHead& result);

// Says which size was passed over, if one was.
template <class Figures>
std::string passed_over(const Part<Figures>& part) {
  return part.passed_over ? absence(*part.passed_over) : "";
}

}  // namespace shuffleproof::page
