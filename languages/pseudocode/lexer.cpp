#include "languages/pseudocode/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "support/unicode.hpp"

namespace shuffleproof {
namespace {

constexpr std::string_view keywords[] = {"and",  "array", "by", "downto", "else",  "for",    "if",
                                         "move", "not",   "or", "origin", "param", "random", "repeat",
                                         "sort", "swap",  "to", "until",  "while"};

// The longer ones first. Those that the language lacks are here so that the parser can say what to write instead.
constexpr std::string_view symbols[] = {"==", "!=", "<=", ">=", "**", "&&", "||", ":=", "+=", "-=", "<", ">", "=", "+",
                                        "-",  "*",  "/",  "%",  "^",  "!",  "(",  ")",  "[",  "]",  "{", "}", ",", ";"};

// Characters that come along when a program is pasted from a web page or a slide.
struct LookAlike {
  std::u32string_view characters;
  std::string_view name;
  std::string_view remedy;
};
constexpr LookAlike look_alikes[] = {
    {U"‘’“”", "a curly quote", "remove it; around -e, use straight quotes"},
    {U"（）［］｛｝【】", "a full-width bracket", "type a plain bracket in its place"},
    {U"，、；", "a full-width comma or semicolon", "type a plain one in its place"},
    {U"−–—‐", "a typographic dash", "type - in its place"},
    {U"×·∗", "a multiplication sign", "type * in its place"},
    {U"≤≥≠", "a mathematical sign", "type <=, >= or != in its place"},
    {U"←", "an arrow", "assign with ="},
    {U"\u200B\u200C\u200D\uFEFF", "an invisible character", "delete it"},
};

bool is_space(char32_t code) {
  return std::u32string_view(U" \t\f\v\u00A0\u3000").find(code) != std::u32string_view::npos;
}
bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

std::string complaint_about(std::string_view rest) {
  const Character character = first_character(rest);
  if (!character.code || *character.code == 0) {
    return fmt::format("the byte 0x{:02X} is not UTF-8 text; save the file as UTF-8",
                       static_cast<unsigned char>(rest[0]));
  }
  const char32_t code = *character.code;
  const std::string shown = fmt::format("'{}' (U+{:04X})", printable(rest.substr(0, character.bytes)), unsigned{code});
  for (const LookAlike& look_alike : look_alikes) {
    if (look_alike.characters.find(code) != std::u32string_view::npos) {
      return fmt::format("{} is {}; {}", shown, look_alike.name, look_alike.remedy);
    }
  }
  constexpr char32_t full_width_offset = U'！' - U'!';
  if (code >= U'！' && code <= U'～') {
    return fmt::format("{} is a full-width character; type {} in its place", shown,
                       static_cast<char>(code - full_width_offset));
  }
  if (code == '.') return "'.' has no meaning here; numbers are whole, and a loop is written for i = 0 to n - 1";
  return fmt::format("{} has no meaning here; remove it, or start a comment with #", shown);
}

}  // namespace

std::vector<Token> tokenise(const SourceText& source) {
  std::string_view rest = source.text;
  if (rest.starts_with(byte_order_mark)) rest.remove_prefix(byte_order_mark.size());
  std::vector<Token> tokens;
  Place place{1, 1};
  const auto take = [&](TokenKind kind, std::size_t length) {
    std::string text(rest.substr(0, length));
    for (char& letter : text) letter = static_cast<char>(std::tolower(letter));
    if (std::ranges::count(keywords, text) > 0) kind = TokenKind::keyword;
    tokens.push_back({kind, std::move(text), place});
    rest.remove_prefix(length);
    place.column += static_cast<int>(length);
  };
  const auto length_of = [&](bool (*belongs)(char)) {
    return static_cast<std::size_t>(std::ranges::find_if_not(rest, belongs) - rest.begin());
  };

  while (!rest.empty()) {
    const Character character = first_character(rest);
    const auto* symbol = std::ranges::find_if(symbols, [&](std::string_view text) { return rest.starts_with(text); });
    if (is_space(character.code.value_or(0))) {
      rest.remove_prefix(character.bytes);
      ++place.column;
    } else if (rest[0] == '#' || rest.starts_with("//")) {
      rest.remove_prefix(std::min(rest.find_first_of("\r\n"), rest.size()));
    } else if (rest[0] == '\r' || rest[0] == '\n') {
      take(TokenKind::newline, rest.starts_with("\r\n") ? 2 : 1);
      place = {place.line + 1, 1};
    } else if (is_digit(rest[0])) {
      take(TokenKind::number, length_of(is_digit));
    } else if (is_name_letter(rest[0])) {
      take(TokenKind::name, length_of(is_name_letter));
    } else if (symbol != std::end(symbols)) {
      take(TokenKind::symbol, symbol->size());
    } else {
      source.fail(place, complaint_about(rest));
    }
  }
  tokens.push_back({TokenKind::end, "", place});
  return tokens;
}

}  // namespace shuffleproof
