#include "languages/pseudocode/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "support/unicode.hpp"

namespace shuffleproof {
namespace {

// Only these are reserved. Any other word of the language can also name a variable, as stored programs may have it do.
constexpr std::string_view keywords[] = {"and",  "array", "by", "downto", "else",  "for",    "if",
                                         "move", "not",   "or", "origin", "param", "random", "repeat",
                                         "sort", "swap",  "to", "until",  "while"};

struct Sign {
  std::string_view printed;
  std::string_view plain = printed;
};
// The longer ones first. Those that the language lacks are here so that the parser can say what to write instead.
constexpr Sign signs[] = {
    {"<->"},      {"...", ".."}, {". .", ".."}, {".."},         {"=="},      {"!="},      {"<>", "!="}, {"<="},
    {">="},       {"**"},        {"&&"},        {"||"},         {":="},      {"+="},      {"-="},       {"<"},
    {">"},        {"="},         {"+"},         {"-"},          {"*"},       {"/"},       {"%"},        {"^"},
    {"!"},        {"("},         {")"},         {"["},          {"]"},       {"{"},       {"}"},        {","},
    {";"},        {":"},         {"."},         {"←", ":="},    {"⟵", ":="}, {"≔", ":="}, {"↔", "<->"}, {"⟷", "<->"},
    {"≤", "<="},  {"⩽", "<="},   {"≥", ">="},   {"⩾", ">="},    {"≠", "!="}, {"−", "-"},  {"–", "-"},   {"‐", "-"},
    {"×", "*"},   {"·", "*"},    {"⋅", "*"},    {"∗", "*"},     {"…", ".."}, {"‥", ".."}, {"∧", "and"}, {"∨", "or"},
    {"¬", "not"}, {"∈", "in"},   {"∉"},         {"∪", "union"}, {"∅"},       {"Ø", "∅"},  {"⌊"},        {"⌋"},
    {"⁰"},        {"¹"},         {"²"},         {"³"},          {"⁴"},       {"⁵"},       {"⁶"},        {"⁷"},
    {"⁸"},        {"⁹"}};

constexpr std::string_view line_comments[] = {"#", "//", "▷", "⊳", "▹", "►"};

struct Brackets {
  std::string_view open;
  std::string_view close;
};
constexpr Brackets block_comments[] = {{"(*", "*)"}, {"/*", "*/"}};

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
    {U"—", "a long dash", "type - in its place, or -- to start a comment"},
    {U"\u200B\u200C\u200D\uFEFF", "an invisible character", "delete it"},
};

bool is_space(char32_t code) {
  return std::u32string_view(U" \t\f\v\u00A0\u2002\u2003\u2009\u202F\u3000").find(code) != std::u32string_view::npos;
}
bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

class Lexer {
 public:
  Lexer(const SourceText& source, const Layout& layout) : source_(source), layout_(layout), rest_(source.text) {
    if (rest_.starts_with(byte_order_mark)) rest_.remove_prefix(byte_order_mark.size());
  }

  std::vector<Token> run() && {
    while (!rest_.empty()) {
      if (!skip_comment() && !skip_line_number()) read_token();
    }
    take(TokenKind::end, 0, "");
    return std::move(tokens_);
  }

 private:
  bool at_line_start() const { return tokens_.empty() || tokens_.back().kind == TokenKind::newline; }
  std::size_t offset() const { return source_.text.size() - rest_.size(); }
  std::size_t length_of(bool (*belongs)(char)) const {
    return static_cast<std::size_t>(std::ranges::find_if_not(rest_, belongs) - rest_.begin());
  }

  void skip(std::size_t bytes) {
    constexpr int tab_width = 4;
    for (const std::size_t end = offset() + bytes; offset() < end;) {
      if (rest_[0] == '\n' || (rest_[0] == '\r' && !rest_.starts_with("\r\n"))) {
        place_ = {place_.line + 1, 1};
        indentation_ = 0;
      } else {
        ++place_.column;
        indentation_ += rest_[0] == '\t' ? tab_width - indentation_ % tab_width : 1;
      }
      rest_.remove_prefix(first_character(rest_).bytes);
    }
  }

  void take(TokenKind kind, std::size_t length, std::string_view plain) {
    std::string text(plain);
    for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    if (std::ranges::count(keywords, text) > 0) kind = TokenKind::keyword;
    tokens_.push_back({kind, std::move(text), place_, {offset(), offset() + length}, indentation_});
    skip(length);
  }
  void take(TokenKind kind, std::size_t length) { take(kind, length, rest_.substr(0, length)); }

  bool skip_comment() {
    const auto starts = [&](std::string_view mark) { return rest_.starts_with(mark); };
    const bool has_dashes = layout_.has_lines && starts("--") &&
                            (at_line_start() || (layout_.dashes_end_code && tokens_.back().span.end < offset()));
    if (has_dashes || std::ranges::any_of(line_comments, starts)) {
      skip(std::min(rest_.find_first_of("\r\n"), rest_.size()));
      return true;
    }
    const auto* comment = std::ranges::find_if(block_comments, starts, &Brackets::open);
    if (comment == std::end(block_comments)) return false;
    const std::size_t close = rest_.find(comment->close, comment->open.size());
    if (close == std::string_view::npos)
      source_.fail(place_, "this comment has no end", fmt::format("close it with {}", comment->close));
    skip(close + comment->close.size());
    return true;
  }

  bool skip_line_number() {
    if (!layout_.has_lines || !at_line_start() || !is_digit(rest_[0])) return false;
    skip(length_of(is_digit));
    if (rest_.starts_with(':') || rest_.starts_with('.')) skip(1);
    if (layout_.numbers_are_unpadded) indentation_ = 0;
    return true;
  }

  void read_token() {
    const Character character = first_character(rest_);
    if (is_space(character.code.value_or(0))) return skip(character.bytes);
    if (rest_[0] == '\r' || rest_[0] == '\n') return take(TokenKind::newline, rest_.starts_with("\r\n") ? 2 : 1);
    if (is_digit(rest_[0])) return take(TokenKind::number, length_of(is_digit));
    if (is_name_letter(rest_[0])) return take(TokenKind::name, length_of(is_name_letter));
    const auto* sign = std::ranges::find_if(signs, [&](const Sign& each) { return rest_.starts_with(each.printed); });
    if (sign == std::end(signs)) return take(TokenKind::stray, character.bytes);
    const bool is_full_stop =
        sign->plain == "." && layout_.has_lines && (rest_.size() == 1 || rest_[1] == '\r' || rest_[1] == '\n');
    take(TokenKind::symbol, sign->printed.size(), is_full_stop ? ";" : sign->plain);
  }

  const SourceText& source_;
  const Layout& layout_;
  std::string_view rest_;
  std::vector<Token> tokens_;
  Place place_{1, 1};
  int indentation_ = 0;
};

}  // namespace

std::vector<Token> tokenise(const SourceText& source, const Layout& layout) { return Lexer(source, layout).run(); }

void reject_stray(const SourceText& source, const Token& stray) {
  const char32_t code = first_character(stray.text).code.value_or(0);
  if (code == 0) {
    source.fail(stray.place,
                fmt::format("the byte 0x{:02X} is not UTF-8 text", static_cast<unsigned char>(stray.text[0])),
                "save the file as UTF-8");
  }
  const std::string shown = fmt::format("'{}' (U+{:04X})", printable(stray.text), unsigned{code});
  for (const LookAlike& look_alike : look_alikes) {
    if (look_alike.characters.find(code) == std::u32string_view::npos) continue;
    source.fail(stray.place, fmt::format("{} is {}", shown, look_alike.name), look_alike.remedy);
  }
  constexpr char32_t full_width_offset = U'！' - U'!';
  if (code >= U'！' && code <= U'～') {
    source.fail(stray.place, shown + " is a full-width character",
                fmt::format("type {} in its place", static_cast<char>(code - full_width_offset)));
  }
  source.fail(stray.place, shown + " has no meaning here", "remove it, or start a comment with #");
}

}  // namespace shuffleproof
