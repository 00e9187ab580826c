// Splits text into tokens. The signs that books print, such as ≤ and ←, get the text of their plain forms.
#pragma once

#include <string>
#include <vector>

#include "languages/common/edit.hpp"
#include "languages/pseudocode/source_text.hpp"

namespace shuffleproof {

// A stray is a character with no meaning. It is an error only where the parser needs a token.
enum class TokenKind { number, name, keyword, symbol, stray, newline, end };

struct Token {
  TokenKind kind = TokenKind::end;
  std::string text;  // in lower case
  Place place;
  Span span;
  int indentation = 0;  // the columns before it
};

// How to read what has two readings.
struct Layout {
  bool has_lines = false;             // a program has line numbers and comments after --; a lone expression has neither
  bool dashes_end_code = false;       // after code on the same line, too, -- starts a comment, and is not minus minus
  bool numbers_are_unpadded = false;  // indentation counts from the end of a line's number, however long that is
};

// The last token is the end. Comments, line numbers and a byte order mark leave no trace.
std::vector<Token> tokenise(const SourceText& source, const Layout& layout);

// Says what the character is, and what to type in its place.
[[noreturn]] void reject_stray(const SourceText& source, const Token& stray);

}  // namespace shuffleproof
