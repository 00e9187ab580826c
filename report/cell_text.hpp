// The text of numbers and lists in tables of millions of rows. One buffer is used again for each row.
#pragma once

#include <gmpxx.h>

#include <charconv>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "enumerate/engines/orders.hpp"

namespace shuffleproof {

// Each result is valid until the next call.
class CellText {
 public:
  std::string_view order(std::span<const Slot> cards, char separator = ' ') { return list(cards, 1, separator); }
  std::string_view draws(std::span<const std::int64_t> values, char separator = ' ') {
    return list(values, 0, separator);
  }

  std::string_view count(std::span<const mp_limb_t> limbs) {
    if (limbs.size() <= 1) return list(limbs.empty() ? std::span(zero) : limbs, 0, ' ');
    buffer_ = from_limbs(limbs).get_str();
    return buffer_;
  }

 private:
  static constexpr std::size_t longest_number = 21;
  static constexpr mp_limb_t zero[] = {0};

  template <class Number>
  std::string_view list(std::span<const Number> numbers, int offset, char separator) {
    if (numbers.empty()) return "";
    if (buffer_.size() < numbers.size() * longest_number) buffer_.resize(numbers.size() * longest_number);
    char* end = buffer_.data();
    for (const Number number : numbers) {
      const auto shown = number + offset;
      if (static_cast<std::uint64_t>(shown) < 10) {
        *end++ = static_cast<char>('0' + shown);
      } else {
        end = std::to_chars(end, end + longest_number, shown).ptr;
      }
      *end++ = separator;
    }
    return {buffer_.data(), end - 1};
  }

  std::string buffer_;
};

}  // namespace shuffleproof
