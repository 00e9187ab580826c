// Cuts C or C++ into tokens, without preprocessing it. Each token is a view of the text, which gives its place.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace shuffleproof::c {

struct Directive {
  std::string_view name;                // "include"
  std::vector<std::string_view> words;  // the tokens after it

  // Of an #include: its operand without the quotes or the angle brackets.
  std::optional<std::string_view> header() const;
  bool is_quoted() const { return words[0].starts_with('"'); }
};

struct Tokens {
  std::vector<std::string_view> code;  // outside comments and directives; each sign but :: and -> is one token
  std::vector<Directive> directives;
};

Tokens tokens_of(std::string_view text);

bool is_identifier(std::string_view token);

}  // namespace shuffleproof::c
