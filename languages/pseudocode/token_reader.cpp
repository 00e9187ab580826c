#include "languages/pseudocode/token_reader.hpp"

#include <fmt/core.h>

#include "support/limits.hpp"

namespace shuffleproof {
namespace {

// Habits from other languages.
struct Slip {
  std::string_view token;
  std::string_view remedy;
};
constexpr Slip slips[] = {{"&&", "write 'and'"},
                          {"||", "write 'or'"},
                          {"!", "write 'not'; a factorial is for `divides` alone"},
                          {"**", "write ^ for a power"},
                          {"+=", "write it out, as in x = x + 1"},
                          {"-=", "write it out, as in x = x - 1"},
                          {".", "numbers are whole, and the only field is A.length"},
                          {"=", "compare with ==, and assign one thing at a time"}};

}  // namespace

TokenReader::Nested::Nested(TokenReader& reader) : reader_(reader) {
  if (reader.nesting_++ <= limits::nesting) return;  // the outermost expression is inside nothing
  reader.source_.refuse(reader.peek().place,
                        fmt::format("this is nested more than {} deep, which is the limit", limits::nesting),
                        "flatten it");
}

std::size_t TokenReader::breaks_ahead() const {
  std::size_t ahead = 0;
  while (peek(ahead).kind == TokenKind::newline || peek(ahead).text == ";") ++ahead;
  return ahead;
}

bool TokenReader::sees_word(Texts words, std::size_t ahead) const {
  return sees(words, ahead) && (peek(ahead).kind != TokenKind::name || !sees({"=", ":=", "[", ","}, ahead + 1));
}

bool TokenReader::accept_all(Texts texts) {
  for (std::size_t ahead = 0; ahead < texts.size(); ++ahead) {
    if (peek(ahead).text != texts.begin()[ahead]) return false;
  }
  return skip(texts.size());
}

bool TokenReader::skip(std::size_t tokens) {
  next_ += tokens;
  return true;
}

void TokenReader::skip_line() {
  while (!at_line_end()) take();
}

void TokenReader::expect(std::string_view text, std::string_view remedy) {
  if (!accept(text)) unexpected(fmt::format("'{}'", text), remedy);
}

void TokenReader::unexpected(std::string_view wanted, std::string_view remedy) const {
  const Token& token = peek();
  if (token.kind == TokenKind::stray) reject_stray(source_, token);
  const auto* slip = std::ranges::find(slips, token.text, &Slip::token);
  if (grammar_ != Grammar::claim && slip != std::end(slips)) remedy = slip->remedy;
  const std::string_view typed = source_.text.substr(token.span.begin, token.span.end - token.span.begin);
  const std::string found = token.kind == TokenKind::end       ? "the end of the text"
                            : token.kind == TokenKind::newline ? "the end of the line"
                                                               : fmt::format("'{:.40}'", typed);
  source_.fail(token.place, fmt::format("expected {}, but found {}", wanted, found), remedy);
}

}  // namespace shuffleproof
