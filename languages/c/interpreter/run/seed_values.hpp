// What is known of a value that may become a seed: one from the clock, from random_device or from an unknown caller.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

#include "languages/c/interpreter/ir/value.hpp"
#include "languages/common/operation.hpp"

namespace shuffleproof::c {

// It travels in the first four bytes of an opaque value.
struct SeedValue {
  std::uint8_t varying_bits = 0;  // at most; 0 if that is not known
  std::uint32_t serial = 0;       // values with the same one are equal, or related while exploring; 0 for none

  // The top bit of the last byte vouches for the serial, so that a part of the value has none.
  static constexpr std::uint32_t last_byte = 3;
  static constexpr std::uint32_t serial_end = 1 << 23;

  static SeedValue of(std::uint64_t bits) {
    const std::uint32_t upper = static_cast<std::uint32_t>(bits) >> 8;
    return {static_cast<std::uint8_t>(bits), upper >= serial_end ? upper - serial_end : 0};
  }
  std::uint64_t bits() const { return varying_bits | (serial == 0 ? 0 : (serial + serial_end) << 8); }
};

class Serials {
 public:
  // An operand: a constant, or the value with a serial.
  struct Part {
    bool is_constant = false;
    std::uint64_t number = 0;
    auto operator<=>(const Part&) const = default;

    static Part of(Value value) {
      if (value.kind == Kind::number) return {true, value.bits};
      return {false, value.kind == Kind::opaque ? SeedValue::of(value.bits).serial : 0};
    }
  };

  std::uint32_t fresh() { return add(static_cast<std::uint32_t>(roots_.size())); }

  // The serial of the newest fresh value that went into this one. 0 for a constant, or if it is not known.
  std::uint32_t root_of(Part part) const {
    return part.is_constant || part.number >= roots_.size() ? 0 : roots_[part.number];
  }
  std::uint32_t root_of(Part left, Part right) const {
    return left == Part{} || right == Part{} ? 0 : std::max(root_of(left), root_of(right));
  }

  // The same operation on the same operands gives the same serial.
  std::uint32_t derived(Operation operation, Part left, Part right) {
    if (left == Part{} || right == Part{}) return 0;
    const auto [entry, is_new] = derived_.try_emplace({operation.op, operation.width, left, right});
    if (is_new) entry->second = add(root_of(left, right));
    return entry->second;
  }

 private:
  struct Derivation {
    Op op = Op::add;
    std::uint8_t width = 0;
    Part left;
    Part right;
    auto operator<=>(const Derivation&) const = default;
  };

  std::uint32_t add(std::uint32_t root) {
    if (roots_.size() == SeedValue::serial_end) return 0;
    roots_.push_back(root);
    return static_cast<std::uint32_t>(roots_.size() - 1);
  }

  std::vector<std::uint32_t> roots_{0};  // by serial
  std::map<Derivation, std::uint32_t> derived_;
};

}  // namespace shuffleproof::c
