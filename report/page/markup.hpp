// Turns the program's plain sentences into HTML. Whatever returns HTML escapes what it is given.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "report/result.hpp"

namespace shuffleproof::page {

inline std::string html(std::string_view text) { return escaped(text, Format::html); }

// With `this` set as code.
std::string prose(std::string_view text);

// As prose, with the n^n and n >= 3 of a terminal set as a book would set them.
std::string mathematics(std::string_view text);

// With a full stop.
std::string sentence(const std::string& text);

// The lines that stand in for parts that are out of reach, or faulty. Those that would read alike are one line.
std::string absences(std::span<const ResultHead> results);

}  // namespace shuffleproof::page
