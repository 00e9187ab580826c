// Splits program text into tokens.
#pragma once

#include <string>
#include <vector>

#include "languages/pseudocode/source_text.hpp"

namespace shuffleproof {

enum class TokenKind { number, name, keyword, symbol, newline, end };

struct Token {
  TokenKind kind = TokenKind::end;
  std::string text;  // in lower case
  Place place;
};

// The last token is the end. Comments and a byte order mark leave no trace.
std::vector<Token> tokenise(const SourceText& source);

}  // namespace shuffleproof
