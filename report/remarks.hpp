// The lines of a verdict in the text format: a headline, and labelled remarks below it.
#pragma once

#include <fmt/core.h>

#include <string_view>

#include "report/format.hpp"
#include "report/output.hpp"
#include "report/result.hpp"
#include "support/lines.hpp"

namespace shuffleproof {

// Never wrapped, so that a script can find it.
inline void write_headline(Output& output, std::string_view name, std::string_view verdict, Colour colour,
                           std::string_view rest) {
  separate(output);
  output.print("{}: {}{}{}\n", printable(name), output.painted(verdict, colour), rest.empty() ? "" : " ",
               printable(rest));
}

inline void write_remark(Output& output, std::string_view label, std::string_view text) {
  const std::string_view first_line = text.substr(0, text.find('\n'));
  output.write_wrapped(fmt::format("{}: {}", label, printable(first_line)), 2, 2);
  if (first_line == text) return;
  for (const std::string_view line : lines_of(text.substr(first_line.size() + 1)))
    output.print("    {}\n", printable(line));
}

template <class Answer>
Colour colour_of(Answer answer, Answer good) {
  return answer == good ? Colour::green : answer == Answer::undecided ? Colour::yellow : Colour::red;
}

}  // namespace shuffleproof
