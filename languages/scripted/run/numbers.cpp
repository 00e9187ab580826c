// Arithmetic as each language has it, on numbers and on terms of the current draw.
//
// An integer term always has 64 bits, and its Value bounds how many it needs, so it is wrapped only where it may
// overflow. JavaScript's numbers are integers while they are whole and exact, and reals otherwise.
#include "languages/scripted/run/numbers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "languages/scripted/run/interpreter.hpp"
#include "support/limits.hpp"

namespace shuffleproof::scripted {
namespace {

int bits_of(Value integer) { return integer.is(Kind::term) ? integer.mark : bits_needed(integer.bits); }

std::uint8_t relations_of(Binary comparison) {
  switch (comparison) {
    case Binary::less:
      return native::less;
    case Binary::less_or_equal:
      return native::less | native::equal;
    case Binary::greater:
      return native::greater;
    case Binary::greater_or_equal:
      return native::greater | native::equal;
    default:
      return native::equal;
  }
}

bool is_bitwise(Binary operation) { return operation >= Binary::shift_left && operation <= Binary::bit_xor; }

bool is_shift(Binary operation) { return operation >= Binary::shift_left && operation <= Binary::shift_unsigned; }

}  // namespace

Value Interpreter::compute(Binary operation, Value left, Value right) {
  const Dialect language = program.dialect;
  const auto size_of = [&](Value value) { return value.is(Kind::term) ? unit.terms[value.ref].size : 0; };
  if (size_of(left) + size_of(right) > native::Terms::largest) {
    left = settled(left);
    right = settled(right);
  }
  if (language == Dialect::javascript && is_bitwise(operation)) {
    for (Value* side : {&left, &right}) {
      *side = rounded(*side, Native::ftrunc);
      if (side->is(Kind::real))
        *side = Value::integer(
            std::isfinite(side->as_real()) ? static_cast<std::int64_t>(std::fmod(side->as_real(), 0x1p32)) : 0);
      *side = wrapped(*side, Type::int32);
    }
    return compute_integers(operation, left, right, Type::int32);
  }
  Type type = std::max(left.type, is_shift(operation) ? Type::any : right.type);
  if (language == Dialect::java) type = std::max(type, Type::int32);
  if (language != Dialect::java && operation == Binary::divide) type = Type::float64;
  return is_real(type) ? compute_reals(operation, left, right, type) : compute_integers(operation, left, right, type);
}

// `type` is `any` where the language has no width: Python's integers grow, and JavaScript's turn into reals.
Value Interpreter::compute_integers(Binary operation, Value left, Value right, Type type) {
  const bool is_division = operation >= Binary::divide && operation <= Binary::modulo;
  const bool is_javascript = program.dialect == Dialect::javascript;
  if (is_division || is_shift(operation) || operation == Binary::power) right = settled(right);
  if (is_division && right.bits == 0) {
    if (is_javascript) return Value::real(std::nan(""));
    fail(FaultKind::division_by_zero, program.dialect == Dialect::java ? "ArithmeticException: this divides by zero"
                                                                       : "ZeroDivisionError: this divides by zero");
  }
  if (is_shift(operation) && type != Type::any) right.bits &= width_of(type) - 1;
  if (is_shift(operation) && (right.bits < 0 || right.bits > 63)) unmodelled("a shift of this length");
  if (operation == Binary::shift_unsigned && width_of(type) == 32) {
    left = compute_integers(Binary::bit_and, left, Value::integer(UINT32_MAX), Type::int64);
    const Value shifted = compute_integers(Binary::shift_right, left, right, Type::int64);
    return wrapped(shifted, is_javascript ? Type::int64 : Type::int32);
  }
  if (left.is(Kind::term) || right.is(Kind::term)) return compute_terms(operation, left, right, type);

  const Exact a = left.bits;
  const Exact b = right.bits;
  Exact result = 0;
  switch (operation) {
    case Binary::add:
      result = a + b;
      break;
    case Binary::subtract:
      result = a - b;
      break;
    case Binary::multiply:
      result = a * b;
      break;
    case Binary::divide:
    case Binary::floor_divide:
    case Binary::modulo: {
      const bool rounds_down = program.dialect == Dialect::python && a % b != 0 && (a < 0) != (b < 0);
      const Exact quotient = a / b - rounds_down;
      result = operation == Binary::modulo ? a - quotient * b : quotient;
      break;
    }
    case Binary::power:
      if (b < 0 || b * bits_needed(native::magnitude(a) - 1) > 120)
        return compute_reals(operation, left, right, Type::float64);
      result = 1;
      for (Exact times = native::magnitude(a) > 1 ? b : std::min<Exact>(b, 2 + b % 2); times > 0; --times) result *= a;
      break;
    case Binary::shift_left:
      result = a * native::power_of_two(b);
      break;
    case Binary::shift_right:
      result = a >> b;
      break;
    case Binary::shift_unsigned:
      result = static_cast<std::uint64_t>(left.bits) >> b;
      break;
    case Binary::bit_and:
      result = a & b;
      break;
    case Binary::bit_or:
      result = a | b;
      break;
    case Binary::bit_xor:
      result = a ^ b;
      break;
    default:
      return Value::boolean((relations_of(operation) & (a < b   ? native::less
                                                        : a > b ? native::greater
                                                                : native::equal)) != 0);
  }
  const auto cut = static_cast<std::int64_t>(result);
  if (type != Type::any) return wrapped(Value::integer(cut), type);
  if (is_javascript && native::magnitude(result) > native::power_of_two(exact_bits))
    return Value::real(static_cast<double>(result));
  // Such a number may be printed, but not used.
  return cut == result ? Value::integer(cut)
                       : Value::unknown(Origin::outside, program.symbol("an integer of more than 63 bits"));
}

Value Interpreter::compute_terms(Binary operation, Value left, Value right, Type type) {
  const int wider = std::max(bits_of(left), bits_of(right));
  const auto concretely = [&] { return compute_integers(operation, settled(left), settled(right), type); };
  native::Operation how{Native::add, 64, 64};
  int bits = wider;
  switch (operation) {
    case Binary::add:
    case Binary::subtract:
      how.op = operation == Binary::add ? Native::add : Native::sub;
      bits = wider + 1;
      break;
    case Binary::multiply:
      how.op = Native::mul;
      bits = bits_of(left) + bits_of(right) + 1;
      break;
    case Binary::divide:
    case Binary::floor_divide:
    case Binary::modulo:
      if (right.bits < 0) return concretely();
      how.op = operation == Binary::modulo ? Native::srem : Native::sdiv;
      bits = operation == Binary::modulo ? bits_of(right) : bits_of(left);
      if (program.dialect == Dialect::python && compute(Binary::less, left, Value::integer(0)).bits != 0)
        return concretely();
      break;
    case Binary::power:
      return concretely();
    case Binary::shift_left:
      how.op = Native::shl;
      bits = bits_of(left) + static_cast<int>(right.bits);
      break;
    case Binary::shift_right:
    case Binary::shift_unsigned:
      how.op = operation == Binary::shift_right ? Native::ashr : Native::lshr;
      bits = std::max((operation == Binary::shift_right ? bits_of(left) : 64) - static_cast<int>(right.bits), 0);
      break;
    case Binary::bit_and:
      how.op = Native::bit_and;
      if (right.is(Kind::integer) && right.bits >= 0) bits = bits_of(right);
      break;
    case Binary::bit_or:
    case Binary::bit_xor:
      if (right.matches(Value::integer(0))) return wrapped(left, type);
      if (operation == Binary::bit_xor && right.matches(Value::integer(-1)))
        return compute_integers(Binary::subtract, right, left, type);
      how.op = operation == Binary::bit_or ? Native::bit_or : Native::bit_xor;
      break;
    default:
      how = {Native::scompare, 8, 64, relations_of(operation)};
  }
  if (type == Type::any && program.dialect == Dialect::javascript && bits > exact_bits)
    return compute_reals(operation, left, right, Type::float64);
  if (type == Type::any && bits > 63) return concretely();
  const Value result = term_value(unit.terms.combine(how, term_of(left, type), term_of(right, type)), type, bits);
  if (how.is_comparison()) return Value::boolean(settled(result).bits != 0);
  const bool has_few_values =
      how.op == Native::srem && right.bits <= limits::c_few_values && timing != DrawTiming::as_terms;
  return wrapped(has_few_values ? settled(result) : result, type);
}

Value Interpreter::compute_reals(Binary operation, Value left, Value right, Type type) {
  const bool is_python = program.dialect == Dialect::python;
  const bool is_division = operation >= Binary::divide && operation <= Binary::modulo;
  if (is_bitwise(operation)) unmodelled("an operation on the bits of a real number");
  // Python compares and divides its integers exactly.
  if (is_python &&
      ((!is_real(left.type) && bits_of(left) > exact_bits) || (!is_real(right.type) && bits_of(right) > exact_bits))) {
    if (operation == Binary::divide || operation >= Binary::less)
      unmodelled("this operation on an integer of more than 53 bits");
  }
  if (is_python && is_division && (right = settled(right)).as_real() == 0)
    fail(FaultKind::division_by_zero, "ZeroDivisionError: this divides by zero");
  if (operation == Binary::power) {
    // Libraries round differently, so only powers that are exact are taken.
    const double base = settled(left).as_real();
    const double exponent = settled(right).as_real();
    const double power = std::pow(base, exponent);
    const bool is_exact = exponent == std::trunc(exponent) && base == std::trunc(base) && std::isfinite(power) &&
                          (base == 2 || (exponent >= 0 && std::abs(power) < std::ldexp(1, exact_bits)));
    const bool is_integer = is_python && !is_real(left.type) && !is_real(right.type) && exponent >= 0;
    return is_exact && !is_integer ? from_real(power, Type::float64)
                                   : Value::unknown(Origin::outside, program.symbol("a power that is not exact"));
  }
  if (is_python && (operation == Binary::floor_divide || operation == Binary::modulo)) {
    if (operation == Binary::floor_divide && right.as_real() == 1) return converted(rounded(left, Native::floor), type);
    left = settled(left);
    if (operation == Binary::floor_divide || left.as_real() < 0 || right.as_real() < 0)
      unmodelled("this division of real numbers");
  }
  const std::uint8_t width = width_of(type);
  native::Operation how{Native::fcompare, 8, width, relations_of(operation)};
  if (operation < Binary::less) {
    constexpr Native operations[] = {Native::fadd, Native::fsub, Native::fmul,
                                     Native::fdiv, Native::fdiv, Native::frem};
    how = {operations[static_cast<int>(operation)], width, width};
  }
  if (left.is(Kind::term) || right.is(Kind::term)) {
    const auto is_nan = [](Value value) { return value.is(Kind::real) && std::isnan(value.as_real()); };
    if (is_nan(left) || is_nan(right))
      return how.is_comparison() ? Value::boolean(false) : Value::real(std::nan(""), type);
    const Value result = term_value(unit.terms.combine(how, term_of(left, type), term_of(right, type)),
                                    how.is_comparison() ? Type::any : type);
    return how.is_comparison() ? Value::boolean(settled(result).bits != 0) : result;
  }
  const std::uint64_t bits =
      native::apply(how, native::from_real(left.as_real(), width), native::from_real(right.as_real(), width))
          .value_or(0);
  return how.is_comparison() ? Value::boolean(bits != 0) : from_real(native::to_real(bits, width), type);
}

}  // namespace shuffleproof::scripted
