// UTF-8, through the C library and whatever the user's locale is.
#pragma once

#include <cctype>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace shuffleproof {

inline constexpr std::string_view byte_order_mark = "\uFEFF";

struct Character {
  std::optional<char32_t> code;  // none for a byte that is not UTF-8
  std::size_t bytes = 1;
  std::size_t columns = 1;  // in a terminal
};

// Whether it may be part of a name, in a program or in C.
inline bool is_name_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

// The text must not be empty.
Character first_character(std::string_view text);

// The text for one line of output. U+FFFD stands for each byte that is not UTF-8, each control character but tab, and
// each character that could forge a message by starting a line or turning the text round. CR is dropped.
std::string printable(std::string_view text);

// Likewise, but newlines are kept.
std::string printable_lines(std::string_view text);

// Only the letters of ASCII change.
std::string in_lower_case(std::string_view text);

// The columns that the text takes in a terminal.
std::size_t display_width(std::string_view text);

}  // namespace shuffleproof
