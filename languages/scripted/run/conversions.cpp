// Turns a value into a number, and a number into one of another type.
#include <algorithm>
#include <bit>
#include <cmath>

#include "languages/common/shapes.hpp"
#include "languages/scripted/run/interpreter.hpp"
#include "languages/scripted/run/numbers.hpp"
#include "support/limits.hpp"

namespace shuffleproof::scripted {
Value Interpreter::from_real(double real, Type type) {
  const bool is_whole =
      std::abs(real) <= std::ldexp(1, exact_bits) && real == std::trunc(real) && !(real == 0 && std::signbit(real));
  if (is_whole && program.dialect == Dialect::javascript) return Value::integer(static_cast<std::int64_t>(real));
  return Value::real(type == Type::float32 ? static_cast<float>(real) : real, type);
}

Value Interpreter::as_number(Value value) {
  value = value.is(Kind::card) ? value_of_card(value) : known(value);
  if (value.is_number()) return value;
  if (value.is(Kind::boolean)) return Value::integer(value.bits);
  if (value.is_nothing() && program.dialect == Dialect::javascript) {
    return value.is(Kind::null) ? Value::integer(0) : Value::real(std::nan(""));
  }
  if (value.is_nothing()) absent_member(value, {}, program.symbol("the number"));
  const bool converts = value.is(Kind::text) && program.dialect == Dialect::javascript;
  if (const std::optional<std::int64_t> number = converts ? array_index(value) : std::nullopt)
    return from_real(static_cast<double>(*number), Type::float64);
  unmodelled("arithmetic on this value");
}

std::int64_t Interpreter::as_integer(Value value) {
  value = settled(as_number(value));
  if (!value.is(Kind::integer)) unmodelled("a number that is not whole in this place");
  return value.bits;
}

native::TermId Interpreter::term_of(Value number, Type type) {
  native::Terms& terms = unit.terms;
  const std::uint8_t width = is_real(type) ? width_of(type) : 64;
  if (!number.is(Kind::term))
    return terms.constant(is_real(type) ? native::from_real(number.as_real(), width) : number.bits, width);
  if (!is_real(type) || number.type == type) return number.ref;
  const std::uint8_t own = is_real(number.type) ? width_of(number.type) : 64;
  return terms.combine({is_real(number.type) ? Native::fresize : Native::sitofp, width, own}, number.ref,
                       terms.constant(0, own));
}

// An integer, unless the real is too large or no number.
Value Interpreter::rounded(Value real, Native rounding) {
  if (!is_real(real.type)) return real;
  const Type type = program.dialect == Dialect::java ? Type::int64 : Type::any;
  if (real.is(Kind::real)) {
    const double whole = std::bit_cast<double>(native::apply({rounding, 64, 64}, real.bits, 0).value_or(0));
    const double largest = std::ldexp(1, program.dialect == Dialect::javascript ? exact_bits : 63);
    if (std::abs(whole) < largest) return Value::integer(static_cast<std::int64_t>(whole), type);
    if (program.dialect == Dialect::python) unmodelled("an integer of more than 63 bits");
    return Value::real(whole);
  }
  native::Terms& terms = unit.terms;
  const std::uint8_t width = width_of(real.type);
  const native::TermId none = terms.constant(0, width);
  const native::TermId whole =
      rounding == Native::ftrunc ? real.ref : terms.combine({rounding, width, width}, real.ref, none);
  const Value integer = term_value(terms.combine({Native::fptosi, 64, width}, whole, none), type);
  const native::Analysis found =
      native::analyse_signed(terms, integer.ref, {current_draw_.low, 1, Exact{current_draw_.span} + 1});
  const auto* shape = std::get_if<native::Shape>(&found);
  if (shape == nullptr) return settled(integer);
  if (timing != DrawTiming::as_terms && native::magnitude(shape->to - shape->from) < limits::c_few_values)
    return settled(integer);
  const int bits = std::max(bits_needed(shape->from), bits_needed(shape->to));
  return bits > exact_bits && program.dialect == Dialect::javascript ? settled(integer)
                                                                     : term_value(integer.ref, type, bits);
}

// Cuts an integer to the width of a type.
Value Interpreter::wrapped(Value integer, Type type) {
  const std::uint8_t width = width_of(type);
  integer.type = program.dialect == Dialect::java ? type : Type::any;
  if (width == 64) return integer;
  if (type == Type::char16) integer = settled(integer);
  if (!integer.is(Kind::term)) {
    integer.bits = type == Type::char16 ? integer.bits & 0xffff : native::sign_extended(integer.bits, width);
    return integer;
  }
  if (integer.mark < width) return integer;
  native::Terms& terms = unit.terms;
  const native::TermId cut = terms.combine({Native::trunc, width, 64}, integer.ref, terms.constant(0, 64));
  return term_value(terms.combine({Native::sext, 64, width}, cut, terms.constant(0, width)), integer.type, width - 1);
}

// Java's conversion on assignment and in a cast.
Value Interpreter::converted(Value value, Type type) {
  value = current(value);
  if (type == Type::any) {
    value.is_boxed |= value.type != Type::any;
    return value;
  }
  value.is_boxed = false;
  if (value.type == type || (value.is(Kind::boolean) && type == Type::boolean)) return value;
  if (value.is(Origin::seed)) return combine_seeds(Binary::add, value, Value::integer(0, type));
  if (value.is(Kind::unknown))
    return std::ranges::all_of(values_of(value), [&](Value each) { return each.type == type; }) ? value
                                                                                                : value.derived();
  if (value.is(Kind::sign) && is_real(type)) return value;
  if (type == Type::int64 && is_digit(value)) {
    PendingDraw widened = world.draws[value.ref];
    widened.type = type;
    return in_place_of({value}, widened);
  }
  if (value.is(Kind::card)) {
    // A card stays a card in a type that can hold any of them.
    const Type own = cards.values[value.ref].type;
    value.type = type;
    if (own != Type::any && (own == type || (own < type && type != Type::char16 && type != Type::float32)))
      return value;
    value = value_of_card({.kind = Kind::card, .ref = value.ref});
  }
  value = as_number(value);
  if (type == Type::boolean) unmodelled("a number as a boolean");
  if (is_real(type)) {
    if (value.is(Kind::term)) return term_value(term_of(value, type), type);
    return Value::real(type == Type::float32 && value.is(Kind::integer) ? static_cast<float>(value.bits)
                                                                        : from_real(value.as_real(), type).as_real(),
                       type);
  }
  if (!is_real(value.type)) return wrapped(value, type);
  // A real that does not fit gives the nearest int or long.
  value = rounded(value, Native::ftrunc);
  const std::int64_t most = type == Type::int64 ? INT64_MAX : INT32_MAX;
  if (value.is(Kind::term) && value.mark > bits_needed(most)) value = settled(value);
  if (value.is(Kind::real))
    value = Value::integer(std::isnan(value.as_real()) ? 0 : value.as_real() > 0 ? most : ~most);
  if (value.is(Kind::integer)) value.bits = std::clamp(value.bits, ~most, most);
  return wrapped(value, type);
}

}  // namespace shuffleproof::scripted
