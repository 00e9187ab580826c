// Splits a text into lines.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace shuffleproof {

// Without their newlines. A newline at the end starts no further line.
inline std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

}  // namespace shuffleproof
