// The output formats, and how each keeps users' text from being read as markup.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "support/unicode.hpp"

namespace shuffleproof {

enum class Format { text, csv, json, markdown, latex, svg, html, gradescope, junit };

inline constexpr std::array<std::string_view, 9> format_names{"text", "csv",  "json",       "markdown", "latex",
                                                              "svg",  "html", "gradescope", "junit"};

// The text as it must be written in that format to show as itself: a CSV field, a JSON string with its quotes, and
// so on. What is not printable becomes U+FFFD, and in the text format so does a newline.
std::string escaped(std::string_view text, Format format);

}  // namespace shuffleproof
