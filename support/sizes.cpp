#include "support/sizes.hpp"

#include <fmt/core.h>

#include <charconv>

#include "support/errors.hpp"

namespace shuffleproof {

SizeRange parse_sizes(std::string_view text) {
  const std::string option = fmt::format("-n {}", text);
  const auto size_in = [&](std::string_view digits) {
    std::int64_t size = 0;
    const auto [stop, error] = std::from_chars(digits.begin(), digits.end(), size);
    if (error == std::errc::result_out_of_range && digits.front() != '-') {
      throw Undecided(
          Problem{.source = option, .cause = "that size is past every limit", .remedy = "give a smaller one"});
    }
    if (error != std::errc() || stop != digits.end() || size < 0) {
      throw InputError(Problem{
          .source = option, .cause = "this is not a size", .remedy = "write one such as 9, or a range such as 3..9"});
    }
    return size;
  };
  const std::size_t dots = text.find("..");
  SizeRange sizes{.first = size_in(text.substr(0, dots)), .last = std::nullopt};
  if (dots == std::string_view::npos) {
    sizes.last = sizes.first;
  } else if (dots + 2 < text.size()) {
    sizes.last = size_in(text.substr(dots + 2));
  }
  if (sizes.last && *sizes.last < sizes.first) {
    throw InputError(Problem{.source = option,
                             .cause = "the range is empty",
                             .remedy = fmt::format("write {}..{}", *sizes.last, sizes.first)});
  }
  return sizes;
}

}  // namespace shuffleproof
