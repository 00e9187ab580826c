// Integers of a fixed width, as real code has them.
#pragma once

#include <cstdint>

namespace shuffleproof::native {

// Holds any integer of the program, signed or not, and the sum of two.
__extension__ using Exact = __int128;

constexpr Exact power_of_two(Exact exponent) { return Exact{1} << exponent; }
constexpr Exact magnitude(Exact number) { return number < 0 ? -number : number; }

inline std::uint64_t low_bits(std::uint64_t bits, unsigned width) {
  return width >= 64 ? bits : bits & ((std::uint64_t{1} << width) - 1);
}

inline std::int64_t sign_extended(std::uint64_t bits, unsigned width) {
  return static_cast<std::int64_t>(bits << (64 - width)) >> (64 - width);
}

}  // namespace shuffleproof::native
