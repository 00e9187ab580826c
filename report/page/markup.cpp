#include "report/page/markup.hpp"

#include <algorithm>

#include "support/errors.hpp"

namespace shuffleproof::page {

std::string prose(std::string_view text) {
  std::string result = html(text);
  for (std::size_t open = 0, close = 0;
       (open = result.find('`')) != std::string::npos && (close = result.find('`', open + 1)) != std::string::npos;) {
    result.replace(close, 1, "</code>").replace(open, 1, "<code>");
  }
  return result;
}

std::string mathematics(std::string_view text) {
  struct Sign {
    std::string_view typed;
    std::string_view set;
  };
  std::string result = prose(text);
  for (const Sign sign : {Sign{"n &gt;= ", "n&nbsp;≥&nbsp;"}, Sign{"n = ", "n&nbsp;=&nbsp;"},
                          Sign{" * ... * ", " × … × "}, Sign{" * 1/", " × 1/"}}) {
    for (std::size_t at = 0; (at = result.find(sign.typed, at)) != std::string::npos; at += sign.set.size()) {
      result.replace(at, sign.typed.size(), sign.set);
    }
  }
  for (std::size_t at = 0; (at = result.find('^', at)) != std::string::npos; ++at) {
    const bool is_bracketed = result[at + 1] == '(';
    const std::size_t start = at + (is_bracketed ? 2 : 1);
    const std::size_t end =
        std::min(result.size(), result.find_first_not_of(is_bracketed ? "0123456789kn+-* " : "0123456789kn", start));
    if (end == start || (is_bracketed && result[end] != ')')) continue;
    result.replace(at, end - at + (is_bracketed ? 1 : 0), "<sup>" + result.substr(start, end - start) + "</sup>");
  }
  return result;
}

std::string_view without_size(std::string_view text, std::string_view size) {
  if (size.empty() || !text.starts_with(size) || text.find_first_of(" ,", size.size()) != size.size()) return text;
  return text.substr(std::min(text.size(), text.find_first_not_of(" ,", size.size())));
}

std::string absence(const ResultHead& result) {
  if (!result.failure) return "";
  std::string_view reason = without_size(result.failure->reason, result.shuffle + ":");
  reason = without_size(reason, fmt::format("at n = {}", result.n));
  // The page chose this size, so advice on the command line is of no use to its reader.
  reason = cause_of(reason);
  const std::string why = result.failure->verdict == Verdict::faulty
                              ? R"(is faulty, so there is nothing to show; see <a href="#paths">its failing path</a>)"
                              : "is out of reach: " + prose(reason);
  return fmt::format("<p class=\"absent\"><b>{}</b> at <i>n</i> = {} {}.</p>\n", html(result.shuffle), result.n, why);
}

}  // namespace shuffleproof::page
