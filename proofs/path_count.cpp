#include "proofs/path_count.hpp"

#include <fmt/format.h>

namespace shuffleproof {
namespace {

using kernel::Linear;

// "n", "(n-1)", "(2n)", "4", "(n^3+1)"
std::string in_n(const kernel::Polynomial& polynomial) {
  std::string text;
  for (std::size_t power = polynomial.size(); power-- > 0;) {
    const mpz_class& multiple = polynomial[power];
    if (multiple == 0) continue;
    text += multiple < 0 ? "-" : text.empty() ? "" : "+";
    if (power == 0 || abs(multiple) != 1) text += mpz_class(abs(multiple)).get_str();
    if (power > 0) text += power == 1 ? "n" : fmt::format("n^{}", power);
  }
  return text == "n" || text.find('n') == std::string::npos ? text : "(" + text + ")";
}

kernel::Polynomial as_polynomial(const Linear& form) { return {form[Linear::constant], form[Linear::size]}; }

}  // namespace

std::string paths_in_n(const std::vector<kernel::NormalLoop>& loops) {
  std::vector<std::string> bases;
  std::vector<std::optional<Linear>> exponents;
  for (const kernel::NormalLoop& loop : loops) {
    std::vector<kernel::Polynomial> widths = loop.key_widths;
    for (const Linear& width : loop.draw_widths()) widths.push_back(as_polynomial(width));
    for (const kernel::Polynomial& width : widths) {
      if (bases.empty() || bases.back() != in_n(width)) {
        bases.push_back(in_n(width));
        exponents.emplace_back(Linear(0));
      }
      std::optional<Linear>& exponent = exponents.back();
      exponent = exponent && loop.passes ? std::optional(*exponent + loop.turns() * *loop.passes) : std::nullopt;
    }
  }
  for (std::size_t index = 0; index < bases.size(); ++index) {
    bases[index] += "^" + (exponents[index]    ? in_n(as_polynomial(*exponents[index]))
                           : bases.size() == 1 ? "k"
                                               : fmt::format("k{}", index + 1));
  }
  return fmt::format("{}", fmt::join(bases, " * "));
}

}  // namespace shuffleproof
