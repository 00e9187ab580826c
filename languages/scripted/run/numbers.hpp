// What numbers.cpp and conversions.cpp share: the widths of numbers and of terms.
#pragma once

#include <algorithm>
#include <bit>

#include "languages/common/bits.hpp"
#include "languages/common/terms.hpp"
#include "languages/scripted/code/value.hpp"

namespace shuffleproof::scripted {

using native::Exact;
using Native = native::Op;

inline constexpr int exact_bits = 53;

inline int bits_needed(Exact number) {
  return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(number < 0 ? ~number : number)));
}

inline std::uint8_t width_of(Type type) {
  return type == Type::int8                             ? 8
         : type == Type::int16 || type == Type::char16  ? 16
         : type == Type::int32 || type == Type::float32 ? 32
                                                        : 64;
}

inline Value term_value(native::TermId term, Type type, int bits = 0) {
  return {.kind = Kind::term, .type = type, .mark = static_cast<std::uint8_t>(std::min(bits, 63)), .ref = term};
}

}  // namespace shuffleproof::scripted
