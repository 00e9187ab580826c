// Two draws that are the digits of one number, as in `high * 256 + low`, are one draw from a larger range.
// Only draws that have no value yet are joined, and the parts cannot be used again.
#include <bit>
#include <cmath>
#include <utility>

#include "languages/scripted/run/interpreter.hpp"

namespace shuffleproof::scripted {

bool Interpreter::is_digit(Value value) const {
  if (timing != DrawTiming::postponed || !value.is(Kind::pending)) return false;
  const PendingDraw& draw = world.draws[value.ref];
  return draw.low == 0 && draw.fraction_bits == 0 && draw.rank < 0 && !draw.is_loop_test;
}

Value Interpreter::in_place_of(std::initializer_list<Value> digits, PendingDraw draw) {
  for (const Value digit : digits)
    world.draws[digit.ref].drawn =
        Value::unknown(Origin::outside, program.symbol("a draw that is part of a larger one"));
  check_size(world.draws.size());
  world.draws.push_back(draw);
  return {.kind = Kind::pending, .type = draw.type, .ref = static_cast<std::uint32_t>(world.draws.size() - 1)};
}

std::optional<Value> Interpreter::join_digits(Binary operation, Value left, Value right) {
  const bool adds = operation == Binary::add || operation == Binary::bit_or;
  if (!adds && operation != Binary::multiply && operation != Binary::shift_left) return std::nullopt;
  if (operation != Binary::shift_left && is_digit(right) && (!is_digit(left) || world.draws[right.ref].scale > 1))
    std::swap(left, right);
  if (!is_digit(left)) return std::nullopt;

  PendingDraw draw = world.draws[left.ref];
  if (dialect() == Dialect::java && operation != Binary::shift_left) draw.type = std::max(draw.type, right.type);
  if (dialect() == Dialect::java && draw.type != Type::int32 && draw.type != Type::int64) return std::nullopt;
  // No value may wrap round or be rounded. JavaScript does its bit operations on 32 bits.
  const bool is_on_bits = operation == Binary::bit_or || operation == Binary::shift_left;
  const bool is_javascript = dialect() == Dialect::javascript;
  const int bits = draw.type == Type::int32 || (is_javascript && is_on_bits) ? 31 : is_javascript ? 53 : 63;
  const auto fits = [&](std::uint64_t scale) {
    return scale <= native::power_of_two(bits) / (native::Exact{draw.span} + 1);
  };

  if (adds) {
    if (!is_digit(right) || left.ref == right.ref) return std::nullopt;
    const PendingDraw low = world.draws[right.ref];
    if (low.scale != 1 || low.span != draw.scale - 1 || !fits(draw.scale) ||
        (is_on_bits && !std::has_single_bit(draw.scale)))
      return std::nullopt;
    draw.span = draw.span * draw.scale + low.span;
    draw.scale = 1;
    draw.is_enumerated = false;
    has_joined_draws = true;
    return in_place_of({left, right}, draw);
  }
  if (is_javascript && right.is(Kind::real) && right.as_real() == std::trunc(right.as_real()) &&
      std::abs(right.as_real()) <= 0x1p53)
    right = Value::integer(static_cast<std::int64_t>(right.as_real()));
  if (!right.is(Kind::integer) || right.bits < 1 || draw.scale != 1 || (is_on_bits && right.bits >= bits))
    return std::nullopt;
  draw.scale = is_on_bits ? std::uint64_t{1} << right.bits : static_cast<std::uint64_t>(right.bits);
  return draw.scale > 1 && fits(draw.scale) ? std::optional(in_place_of({left}, draw)) : std::nullopt;
}

}  // namespace shuffleproof::scripted
