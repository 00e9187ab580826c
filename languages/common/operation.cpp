#include "languages/common/operation.hpp"

#include <bit>
#include <cmath>

#include "languages/common/bits.hpp"

namespace shuffleproof::native {
namespace {

template <class Number>
std::uint64_t compare(Number left, Number right, std::uint8_t relations) {
  const Relation found = left < right ? less : left > right ? greater : left == right ? equal : unordered;
  return (relations & found) != 0;
}

// A double has more than twice the digits of a float, so rounding through it gives the float's own result.
std::optional<std::uint64_t> apply_to_reals(Operation operation, double left, double right) {
  const unsigned width = operation.width;
  switch (operation.op) {
    case Op::fadd:
      return from_real(left + right, width);
    case Op::fsub:
      return from_real(left - right, width);
    case Op::fmul:
      return from_real(left * right, width);
    case Op::fdiv:
      return from_real(left / right, width);
    case Op::frem:
      return from_real(std::fmod(left, right), width);
    case Op::fcompare:
      return compare(left, right, operation.relations);
    case Op::fneg:
      return from_real(-left, width);
    case Op::floor:
      return from_real(std::floor(left), width);
    case Op::ceil:
      return from_real(std::ceil(left), width);
    case Op::round:
      return from_real(std::round(left), width);
    case Op::rint:
      return from_real(std::rint(left), width);
    case Op::ftrunc:
      return from_real(std::trunc(left), width);
    case Op::fptoui:
      if (!(left > -1 && left < std::ldexp(1, width))) return std::nullopt;
      return static_cast<std::uint64_t>(std::trunc(left));
    case Op::fptosi:
      if (const double bound = std::ldexp(1, width - 1); !(std::trunc(left) >= -bound && left < bound)) {
        return std::nullopt;
      }
      return low_bits(static_cast<std::int64_t>(left), width);
    default:
      return from_real(left, width);
  }
}

template <class Integer>
std::uint64_t converted(Integer integer, unsigned width) {
  return from_real(width == 32 ? static_cast<float>(integer) : static_cast<double>(integer), width);
}

}  // namespace

double to_real(std::uint64_t bits, unsigned width) {
  return width == 32 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
}

std::uint64_t from_real(double real, unsigned width) {
  return width == 32 ? std::bit_cast<std::uint32_t>(static_cast<float>(real)) : std::bit_cast<std::uint64_t>(real);
}

std::optional<std::uint64_t> apply(Operation operation, std::uint64_t left, std::uint64_t right) {
  const unsigned width = operation.width;
  const std::int64_t signed_left = sign_extended(left, operation.operand_width);
  const std::int64_t signed_right = sign_extended(right, operation.operand_width);
  if (operation.is_shift() && right >= width) return std::nullopt;
  if (operation.is_division()) {
    const bool is_signed = operation.op == Op::sdiv || operation.op == Op::srem;
    if (right == 0 || (is_signed && signed_right == -1 && left == std::uint64_t{1} << (width - 1))) return std::nullopt;
  }
  switch (operation.op) {
    case Op::add:
      return low_bits(left + right, width);
    case Op::sub:
      return low_bits(left - right, width);
    case Op::mul:
      return low_bits(left * right, width);
    case Op::udiv:
      return left / right;
    case Op::urem:
      return left % right;
    case Op::sdiv:
      return low_bits(signed_left / signed_right, width);
    case Op::srem:
      return low_bits(signed_left % signed_right, width);
    case Op::shl:
      return low_bits(left << right, width);
    case Op::lshr:
      return left >> right;
    case Op::ashr:
      return low_bits(signed_left >> right, width);
    case Op::bit_and:
      return left & right;
    case Op::bit_or:
      return left | right;
    case Op::bit_xor:
      return left ^ right;
    case Op::ucompare:
      return compare(left, right, operation.relations);
    case Op::scompare:
      return compare(signed_left, signed_right, operation.relations);
    case Op::trunc:
      return low_bits(left, width);
    case Op::zext:
      return left;
    case Op::sext:
      return low_bits(signed_left, width);
    case Op::uitofp:
      return converted(left, width);
    case Op::sitofp:
      return converted(signed_left, width);
    default:
      return apply_to_reals(operation, to_real(left, operation.operand_width), to_real(right, operation.operand_width));
  }
}

bool overflows(Operation operation, std::uint64_t left, std::uint64_t right) {
  const Exact first = sign_extended(left, operation.width);
  const Exact second = sign_extended(right, operation.width);
  const Exact exact = operation.op == Op::add   ? first + second
                      : operation.op == Op::sub ? first - second
                                                : first * second;
  return exact != sign_extended(static_cast<std::uint64_t>(exact), operation.width);
}

}  // namespace shuffleproof::native
