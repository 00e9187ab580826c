#include "report/format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>

namespace shuffleproof {
namespace {

struct Replacement {
  char special;
  std::string_view written;
};

std::string replaced(std::string_view text, std::initializer_list<Replacement> replacements) {
  std::string result;
  for (const char letter : text) {
    const auto* replacement = std::ranges::find(replacements, letter, &Replacement::special);
    result += replacement != replacements.end() ? replacement->written : std::string_view(&letter, 1);
  }
  return result;
}

std::string csv_field(std::string text) {
  // A spreadsheet would run a field that starts like a formula.
  const std::size_t first = text.find_first_not_of(" \t\n");
  if (first != std::string::npos && std::string_view("=+-@").find(text[first]) != std::string_view::npos)
    text.insert(0, "'");
  return text.find_first_of(",\"\n") == std::string::npos ? text : '"' + replaced(text, {{'"', "\"\""}}) + '"';
}

std::string markdown_text(std::string_view text) {
  std::string result;
  for (const char letter : replaced(text, {{'\n', " "}, {'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}})) {
    if (std::string_view("\\`*_[]|~$").find(letter) != std::string_view::npos) result += '\\';
    result += letter;
  }
  return result;
}

// For plain LaTeX, with no package: its fonts stop at the accented letters of Latin-1.
std::string latex_text(std::string_view text) {
  const std::string marked_up = replaced(text, {{'\\', "\\textbackslash{}"},
                                                {'{', "\\{"},
                                                {'}', "\\}"},
                                                {'$', "\\$"},
                                                {'&', "\\&"},
                                                {'#', "\\#"},
                                                {'%', "\\%"},
                                                {'_', "\\_"},
                                                {'^', "\\textasciicircum{}"},
                                                {'~', "\\textasciitilde{}"},
                                                {'<', "\\textless{}"},
                                                {'>', "\\textgreater{}"},
                                                {'|', "\\textbar{}"},
                                                {'[', "{[}"},
                                                {'*', "{*}"},
                                                {'`', "\\textasciigrave{}"},
                                                {'"', "\\texttt{\"}"},
                                                {'\n', " "}});
  std::string result;
  for (std::string_view rest = marked_up; !rest.empty();) {
    const Character character = first_character(rest);
    const char32_t code = character.code.value_or(0);
    const bool in_fonts = code < 0x80 || (code >= U'À' && code <= U'ÿ' &&
                                          std::u32string_view(U"ÐðÞþ").find(code) == std::u32string_view::npos);
    result += in_fonts ? std::string(rest.substr(0, character.bytes)) : fmt::format("(U+{:04X})", unsigned{code});
    rest.remove_prefix(character.bytes);
  }
  return result;
}

}  // namespace

std::string escaped(std::string_view text, Format format) {
  std::string clean = format == Format::text ? printable(text) : printable_lines(text);
  switch (format) {
    case Format::text:
      break;
    case Format::csv:
      return csv_field(std::move(clean));
    case Format::json:
    case Format::gradescope:
      return '"' + replaced(clean, {{'"', "\\\""}, {'\\', "\\\\"}, {'\n', "\\n"}, {'\t', "\\t"}}) + '"';
    case Format::markdown:
      return markdown_text(clean);
    case Format::latex:
      return latex_text(clean);
    case Format::svg:
    case Format::html:
    case Format::junit:
      return replaced(clean, {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}});
  }
  return clean;
}

}  // namespace shuffleproof
