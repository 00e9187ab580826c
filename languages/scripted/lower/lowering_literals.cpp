// The part of Lowering that reads numbers and strings.
#include <charconv>
#include <cstdlib>

#include "languages/scripted/lower/lowering.hpp"
#include "support/unicode.hpp"

namespace shuffleproof::scripted {

void Lowering::number(std::string_view written) {
  std::string text = in_lower_case(written);
  std::erase(text, '_');
  const bool is_long = text.ends_with('l');
  if (is_long) text.pop_back();
  int base = text.starts_with("0x") ? 16 : text.starts_with("0b") ? 2 : text.starts_with("0o") ? 8 : 10;
  if (base == 10 && text.find_first_of(".efd") != std::string::npos && !text.ends_with('j')) {
    if (text.ends_with('f')) return constant(Value::real(std::strtof(text.c_str(), nullptr), Type::float32));
    constant(Value::real(std::strtod(text.c_str(), nullptr)));
    if (dialect_ == Dialect::javascript) emit(Op::unary, Unary::plus);
    return;
  }
  if (base != 10) text.erase(0, 2);
  if (base == 10 && text.size() > 1 && text[0] == '0') base = 8;
  std::uint64_t bits = 0;
  const auto read = std::from_chars(text.data(), text.data() + text.size(), bits, base);
  const bool fits = read.ec == std::errc() && read.ptr == text.data() + text.size();
  const auto whole = static_cast<std::int64_t>(bits);
  if (!fits || (whole < 0 && dialect_ == Dialect::python)) return unknown(written);
  if (dialect_ == Dialect::java) {
    return constant(is_long ? Value::integer(whole, Type::int64)
                            : Value::integer(static_cast<std::int32_t>(bits), Type::int32));
  }
  const bool is_rounded = dialect_ == Dialect::javascript && bits > std::uint64_t{1} << 53;
  constant(is_rounded ? Value::real(static_cast<double>(bits)) : Value::integer(whole));
}

std::optional<std::string> Lowering::unescaped(std::string_view text) {
  constexpr std::string_view escapes = "ntr\\'\"`";
  constexpr std::string_view meanings = "\n\t\r\\'\"`";
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool is_escape = text[at] == '\\';
    const std::size_t known = is_escape && ++at < text.size() ? escapes.find(text[at]) : std::string::npos;
    if (is_escape && known == std::string::npos) return std::nullopt;
    plain += is_escape ? meanings[known] : text[at];
  }
  return plain;
}

void Lowering::string_literal(std::string_view written) {
  const std::optional<std::string> plain = unescaped(written);
  plain ? text(*plain) : unknown("a string with an unusual escape", Origin::text);
}

}  // namespace shuffleproof::scripted
