#include "languages/pseudocode/source_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <utility>

#include "support/errors.hpp"
#include "support/unicode.hpp"

namespace shuffleproof {

std::string_view SourceText::line(int number) const {
  std::string_view rest = text.starts_with(byte_order_mark) ? text.substr(byte_order_mark.size()) : text;
  for (int passed = 1; passed < number; ++passed) {
    const std::size_t end = rest.find_first_of("\r\n");
    if (end == std::string_view::npos) return {};
    rest.remove_prefix(end + (rest.substr(end, 2) == "\r\n" ? 2 : 1));
  }
  return rest.substr(0, rest.find_first_of("\r\n"));
}

void SourceText::fail(Place place, std::string_view cause, std::string_view remedy) const {
  Problem problem{std::string(name), place, std::string(cause), std::string(remedy)};
  constexpr std::size_t longest_shown = 200;
  if (std::string shown(line(place.line)); !shown.empty() && shown.size() <= longest_shown) {
    std::ranges::replace(shown, '\t', ' ');
    problem.excerpt = fmt::format("  {}\n  {:>{}}", printable(shown), '^', std::max(place.column, 1));
  }
  throw InputError(std::move(problem));
}

void SourceText::refuse(Place place, std::string_view cause, std::string_view remedy) const {
  throw Undecided(Problem{std::string(name), place, std::string(cause), std::string(remedy)});
}

}  // namespace shuffleproof
