#include "languages/c/interpreter/deck/named_counts.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "languages/c/interpreter/deck/sequence.hpp"
#include "support/limits.hpp"
#include "support/unicode.hpp"

namespace shuffleproof::c {
namespace {

using Tokens = std::span<const std::string_view>;
using Constants = std::map<std::string_view, std::uint32_t>;

// Words, signs and ends of lines, without comments and strings.
std::vector<std::string_view> tokens_of(std::string_view text) {
  std::vector<std::string_view> tokens;
  const auto skip_to = [&](std::string_view end, std::size_t from, std::size_t past) {
    text.remove_prefix(std::min(std::min(text.find(end, from), text.size()) + past, text.size()));
  };
  while (!text.empty()) {
    if (text.starts_with("//")) {
      skip_to("\n", 2, 0);
    } else if (text.starts_with("/*")) {
      skip_to("*/", 2, 2);
    } else if (text[0] == '"') {
      skip_to("\"", 1, 1);
    } else {
      const auto length = std::max<std::size_t>(std::ranges::find_if_not(text, is_name_letter) - text.begin(), 1);
      if (text[0] != ' ' && text[0] != '\t' && text[0] != '\r') tokens.push_back(text.substr(0, length));
      text.remove_prefix(length);
    }
  }
  return tokens;
}

std::optional<std::uint32_t> product_at(Tokens tokens, const Constants& constants) {
  std::uint64_t product = 1;
  for (const std::string_view token : tokens) {
    if (token == "\n" || token == ";" || token == "," || token == "}") break;
    if (token == "(" || token == ")" || token == "*") continue;
    std::uint32_t factor = constants.contains(token) ? constants.at(token) : 0;
    std::from_chars(token.begin(), token.end(), factor);
    product *= factor;
    if (product == 0 || product > limits::cards) return std::nullopt;
  }
  return product;
}

void add_constants(Tokens tokens, Constants& constants) {
  bool is_constant = false;
  for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
    const std::string_view before = tokens[at - 1];
    if (before == "const" || before == "constexpr" || before == "enum") is_constant = true;
    if (before == ";" || before == ")") is_constant = false;
    const bool is_macro = before == "define";
    if (!is_macro && (!is_constant || tokens[at + 1] != "=")) continue;
    if (const auto value = product_at(tokens.subspan(at + (is_macro ? 1 : 2)), constants))
      constants.try_emplace(tokens[at], *value);
  }
}

// From the name of the function that this starts with to the end of its body. Empty if it is no definition.
Tokens definition_at(Tokens tokens) {
  int depth = 0;
  for (std::size_t at = 1; at < tokens.size() && tokens[1] == "("; ++at) {
    const std::string_view token = tokens[at];
    depth += (token == "(" || token == "{") - (token == ")" || token == "}");
    if (depth == 0 && token == "}") return tokens.first(at);
    if (depth < 0 || (depth == 0 && token == ";")) break;
  }
  return {};
}

}  // namespace

NamedCounts named_counts(const Source& source, std::string_view function) {
  std::string macros;
  for (std::string macro : source.options.macros) {
    std::ranges::replace(macro, '=', ' ');
    macros += "#define " + macro + "\n";
  }
  const std::string text = macros + source.text;
  const std::vector<std::string_view> tokens = tokens_of(text);
  Constants constants;
  add_constants(tokens, constants);
  std::erase_if(constants, [](const auto& constant) { return role_of(std::string(constant.first)) != Role::count; });

  NamedCounts counts;
  for (const auto& constant : constants) counts.in_file.insert(constant.second);
  function.remove_prefix(function.rfind(':') + 1);
  Tokens definition;
  for (std::size_t at = 0; at < tokens.size() && definition.empty(); ++at) {
    if (tokens[at] == function) definition = definition_at(Tokens(tokens).subspan(at));
  }
  for (const std::string_view token : definition) {
    if (constants.contains(token)) counts.in_function.insert(constants.at(token));
  }
  return counts;
}

}  // namespace shuffleproof::c
