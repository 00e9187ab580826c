#include "languages/c/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <set>
#include <string>

#include "support/unicode.hpp"

namespace shuffleproof::c {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

std::size_t length_through(std::string_view text, std::string_view closing, std::size_t from) {
  return std::min(text.find(closing, from), text.size() - std::min(text.size(), closing.size())) + closing.size();
}

std::size_t length_of_splice(std::string_view text) {
  return text.starts_with("\\\n") ? 2 : text.starts_with("\\\r\n") ? 3 : 0;
}

// Up to the closing mark, or else to the end of the line.
std::size_t length_on_line(std::string_view text, char closing, bool has_escapes) {
  std::size_t at = 1;
  while (at < text.size() && text[at] != '\n' && text[at] != closing)
    at += std::max<std::size_t>(length_of_splice(text.substr(at)), has_escapes && text[at] == '\\' ? 2 : 1);
  return at < text.size() && text[at] != '\n' ? at + 1 : at;
}

// Of the blank or comment with which the text starts; 0 if there is none.
std::size_t length_of_blank(std::string_view text) {
  if (text.starts_with("//")) return length_on_line(text, '\n', false);
  if (text.starts_with("/*")) return length_through(text, "*/", 2);
  return std::isspace(static_cast<unsigned char>(text[0])) != 0 ? 1 : length_of_splice(text);
}

std::size_t length_of_token(std::string_view text, bool may_be_header) {
  if (may_be_header && (text[0] == '"' || text[0] == '<'))
    return length_on_line(text, text[0] == '<' ? '>' : '"', false);
  if (text[0] == '"' || text[0] == '\'') return length_on_line(text, text[0], true);
  if (text.starts_with("R\""))
    return length_through(text, ")" + std::string(text.substr(2, text.find('(') - 2).substr(0, 16)) + '"', 2);
  if (!is_name_letter(text[0])) return text.starts_with("::") || text.starts_with("->") ? 2 : 1;
  const auto goes_on = [&](char letter) { return is_name_letter(letter) || (letter == '\'' && is_digit(text[0])); };
  return std::ranges::find_if_not(text, goes_on) - text.begin();
}

bool is_header_name(std::string_view token) {
  return token.size() > 2 && ((token[0] == '"' && token.back() == '"') || (token[0] == '<' && token.back() == '>'));
}

bool follows_test_for_header(const Directive& directive, std::size_t word) {
  return word >= 2 && directive.words[word - 2] == "__has_include";
}

}  // namespace

std::optional<HeaderName> Directive::header() const {
  if (name != "include" || words.empty() || !is_header_name(words[0])) return std::nullopt;
  return HeaderName{words[0]};
}

std::vector<HeaderName> Tokens::header_names() const {
  std::set<std::string_view> included;
  for (const Directive& each : directives) {
    if (each.name == "include" && !each.words.empty()) included.insert(each.words[0]);
  }
  std::vector<HeaderName> names;
  for (const Directive& each : directives) {
    for (std::size_t word = 0; word < each.words.size(); ++word) {
      const bool is_included = (word == 0 && each.name == "include") ||
                               (word == 1 && each.name == "define" && included.contains(each.words[0]));
      if (is_header_name(each.words[word]) && (is_included || follows_test_for_header(each, word)))
        names.push_back({each.words[word], !is_included});
    }
  }
  return names;
}

Tokens tokens_of(std::string_view text) {
  Tokens tokens;
  Directive* directive = nullptr;
  bool starts_line = true;
  while (!text.empty()) {
    if (text[0] == '\n' || text[0] == '\r') directive = nullptr, starts_line = true;
    const std::size_t blank = length_of_blank(text);
    const bool may_be_header = directive != nullptr && (directive->name == "include" ||
                                                        follows_test_for_header(*directive, directive->words.size()));
    const std::string_view token = text.substr(0, blank > 0 ? blank : length_of_token(text, may_be_header));
    text.remove_prefix(token.size());
    if (blank > 0) continue;
    if (starts_line && token == "#") {
      directive = &tokens.directives.emplace_back(Directive{token.substr(1)});
    } else if (directive != nullptr && directive->name.empty()) {
      directive->name = token;
    } else {
      (directive != nullptr ? directive->words : tokens.code).push_back(token);
    }
    starts_line = false;
  }
  return tokens;
}

bool is_identifier(std::string_view token) {
  return !token.empty() && !is_digit(token[0]) && std::ranges::all_of(token, is_name_letter);
}

}  // namespace shuffleproof::c
