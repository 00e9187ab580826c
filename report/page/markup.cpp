#include "report/page/markup.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace shuffleproof::page {
namespace {

// What follows "it is", as markup.
std::string predicament(const ResultHead& result, const Failure& failure) {
  if (result.is_faulty()) return R"(faulty, so there is nothing to show; see <a href="#paths">the failing path</a>)";
  // The page chose this size, so advice on the command line is of no use to its reader.
  return "out of reach: " + prose(Problem{.place = failure.problem.place, .cause = failure.problem.cause}.message());
}

// A list such as 3,0,12 that is longer than any one number may break after its commas, and so never within a number.
std::string with_breaks_in_lists(std::string_view text) {
  constexpr std::size_t longest_number = 27;
  std::string result;
  while (!text.empty()) {
    const std::string_view run = text.substr(0, std::max<std::size_t>(1, text.find_first_not_of("0123456789,-")));
    for (const char letter : run)
      result.append(1, letter).append(letter == ',' && run.size() > longest_number ? "<wbr>" : "");
    text.remove_prefix(run.size());
  }
  return result;
}

}  // namespace

std::string prose(std::string_view text) {
  std::string result = with_breaks_in_lists(html(text));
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

std::string sentence(const std::string& text) { return text.ends_with('.') ? text : text + '.'; }

std::string absences(std::span<const ResultHead> results) {
  struct Line {
    int n;
    std::string predicament;
    std::vector<std::string> names;
  };
  std::vector<Line> lines;
  for (const ResultHead& result : results) {
    if (!result.failure) continue;
    const Line wanted{result.n, predicament(result, *result.failure)};
    const auto like = std::ranges::find_if(
        lines, [&](const Line& line) { return line.n == wanted.n && line.predicament == wanted.predicament; });
    (like == lines.end() ? lines.emplace_back(wanted) : *like).names.push_back(html(result.shuffle));
  }
  std::string markup;
  for (const Line& line : lines) {
    markup +=
        fmt::format("<p class=\"absent\"><b>{}</b> at <i>n</i> = {} {} {}.</p>\n", fmt::join(line.names, "</b>, <b>"),
                    line.n, line.names.size() == 1 ? "is" : "are", line.predicament);
  }
  return markup;
}

}  // namespace shuffleproof::page
