#include "support/unicode.hpp"

#include <clocale>
#include <cwchar>

#include "support/lines.hpp"

namespace shuffleproof {
namespace {

bool steers_layout(char32_t code) {
  constexpr std::u32string_view marks_of_direction = U"\u061C\u200E\u200F";
  const bool separates_or_embeds = code >= 0x2028 && code <= 0x202E;
  const bool isolates = code >= 0x2066 && code <= 0x2069;
  return code == '\n' || separates_or_embeds || isolates || marks_of_direction.find(code) != std::u32string_view::npos;
}

}  // namespace

Character first_character(std::string_view text) {
  if (const auto byte = static_cast<unsigned char>(text.front()); byte < 0x80) return {.code = byte};
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t outer = uselocale(utf8);
  wchar_t code = 0;
  std::mbstate_t state{};
  const std::size_t bytes = std::mbrtowc(&code, text.data(), text.size(), &state);
  const int columns = wcwidth(code);
  uselocale(outer);
  constexpr wchar_t last_code = 0x10FFFF;
  if (bytes > text.size() || code > last_code) return {};
  return {static_cast<char32_t>(code), bytes, columns < 0 ? 1 : static_cast<std::size_t>(columns)};
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const Character character = first_character(text);
    const char32_t code = character.code.value_or(0);
    const bool is_control = code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0xFFFE || code == 0xFFFF;
    const bool is_unsafe = (is_control && code != '\t') || steers_layout(code);
    if (code != '\r') result += is_unsafe ? "\uFFFD" : text.substr(0, character.bytes);
    text.remove_prefix(character.bytes);
  }
  return result;
}

std::string printable_lines(std::string_view text) {
  std::string result;
  for (const std::string_view line : lines_of(text)) result += printable(line) + '\n';
  if (!text.empty() && !text.ends_with('\n')) result.pop_back();
  return result;
}

std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lower;
}

std::size_t display_width(std::string_view text) {
  std::size_t columns = 0;
  while (!text.empty()) {
    const Character character = first_character(text);
    columns += character.columns;
    text.remove_prefix(character.bytes);
  }
  return columns;
}

}  // namespace shuffleproof
