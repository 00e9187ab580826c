// Cuts C or C++ into tokens, without preprocessing it. Each token is a view of the text, which gives its place.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace shuffleproof::c {

// The name of a header, in quotes or angle brackets.
struct HeaderName {
  std::string_view token;
  bool is_only_tested = false;  // by __has_include

  std::string_view path() const { return token.substr(1, token.size() - 2); }
  bool is_quoted() const { return token.starts_with('"'); }
};

struct Directive {
  std::string_view name;                // "include"
  std::vector<std::string_view> words;  // the tokens after it

  // The operand of an #include.
  std::optional<HeaderName> header() const;
};

struct Tokens {
  std::vector<std::string_view> code;  // outside comments and directives; each sign but :: and -> is one token
  std::vector<Directive> directives;

  // In the order of the text: after #include or __has_include, or as the value of a macro that is included.
  std::vector<HeaderName> header_names() const;
};

Tokens tokens_of(std::string_view text);

bool is_identifier(std::string_view token);

}  // namespace shuffleproof::c
