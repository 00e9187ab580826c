// What --function says: a name, and the line that tells overloads apart in "shuffle:12".
#pragma once

#include <string>
#include <string_view>

namespace shuffleproof {

struct WantedFunction {
  std::string name;
  std::string line;  // in digits; empty for any

  explicit WantedFunction(std::string_view text) : name(text) {
    const std::size_t colon = text.find_last_not_of("0123456789");
    if (colon == std::string_view::npos || colon == 0 || text[colon] != ':' || colon + 1 == text.size()) return;
    name = text.substr(0, colon);
    line = text.substr(colon + 1);
  }

  bool may_be_on(int number) const { return line.empty() || line == std::to_string(number); }
};

}  // namespace shuffleproof
