#include "report/typeset.hpp"

#include <algorithm>
#include <iterator>

namespace shuffleproof {
namespace {

struct Symbol {
  std::string_view plain;
  std::string_view tex;
};
constexpr Symbol symbols[] = {{">=", "\\ge"},   {"<=", "\\le"},   {" * ", " \\cdot "},
                              {"*", "\\cdot "}, {"%", "\\bmod "}, {"...", "\\cdots"}};

struct Brackets {
  std::string_view opening;
  std::string_view before;
  std::string_view after;
};
constexpr Brackets brackets[] = {
    {"^(", "^{", "}"}, {"floor(", "\\lfloor ", " \\rfloor"}, {"C(", "{", "}"}, {"(", "(", ")"}};

// Takes the text up to the bracket that closes this level, and that bracket.
std::string tex_of(std::string_view& rest) {
  std::string tex;
  const auto take = [&](std::size_t length) {
    const std::string_view taken = rest.substr(0, length);
    rest.remove_prefix(taken.size());
    return taken;
  };
  while (!rest.empty() && rest[0] != ')') {
    const auto* pair = std::ranges::find_if(brackets, [&](const Brackets& b) { return rest.starts_with(b.opening); });
    const auto* symbol = std::ranges::find_if(symbols, [&](const Symbol& s) { return rest.starts_with(s.plain); });
    if (pair != std::end(brackets)) {
      take(pair->opening.size());
      tex.append(pair->before).append(tex_of(rest)).append(pair->after);
    } else if (symbol != std::end(symbols)) {
      take(symbol->plain.size());
      tex += symbol->tex;
    } else if (rest[0] == '^') {  // the exponent is a letter or a number
      take(1);
      tex.append("^{").append(take(std::max<std::size_t>(1, rest.find_first_not_of("0123456789")))).append("}");
    } else if (rest[0] == ',') {  // only C(a,b) has one
      take(1);
      tex += " \\choose ";
    } else {
      tex += take(1);
    }
  }
  take(1);
  return tex;
}

}  // namespace

std::string typeset(std::string_view sentence, Format format) {
  const bool has_tex = format == Format::markdown || format == Format::latex;
  std::string result;
  for (bool is_formula = false; !sentence.empty(); is_formula = !is_formula) {
    std::string_view piece = sentence.substr(0, sentence.find('$'));
    sentence.remove_prefix(std::min(sentence.size(), piece.size() + 1));
    result += !has_tex ? std::string(piece) : is_formula ? "$" + tex_of(piece) + "$" : escaped(piece, format);
  }
  return result;
}

}  // namespace shuffleproof
