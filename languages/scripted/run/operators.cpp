// Operators on everything but plain numbers: cards, unknowns and strings.
#include <algorithm>
#include <cstdlib>

#include "languages/scripted/code/limits.hpp"
#include "languages/scripted/run/interpreter.hpp"

namespace shuffleproof::scripted {
namespace {

bool is_equality(Binary operation) { return operation >= Binary::equal; }

bool is_ascii(const std::string& text) {
  return std::ranges::all_of(text, [](unsigned char letter) { return letter < 0x80; });
}

}  // namespace

Value Interpreter::current(Value value) const {
  if (!value.is(Kind::pending) || world.draws[value.ref].drawn.is(Kind::unset)) return value;
  Value drawn = world.draws[value.ref].drawn;
  drawn.is_boxed = value.is_boxed;
  return drawn;
}

Value Interpreter::known(Value value) {
  value = current(value);
  if (value.is(Kind::unknown)) need(value);
  if (value.is(Kind::sign)) unmodelled("using the difference of two random keys for more than its sign");
  if (value.is(Kind::position)) throw Misguess(Misguess::About::position, value.ref);
  if (value.is(Kind::index)) {
    if (observer == nullptr || !observer->names(value.ref)) throw Misguess(Misguess::About::card_values);
    return {.kind = Kind::integer, .type = value.type, .is_boxed = value.is_boxed, .bits = value.ref + value.bits};
  }
  if (value.is(Kind::pending)) {
    wait_for(value, false);
    throw Waiting();
  }
  return value;
}

Value Interpreter::value_of_card(Value card) {
  if (!cards.are_seen) throw Misguess(Misguess::About::card_values);
  has_looked_at_cards = true;
  Value value = cards.values[card.ref];
  if (value.is_number() && card.type != Type::any) value = converted(value, card.type);
  value.is_boxed = card.is_boxed;
  return known(value);
}

void Interpreter::unary(Unary operation) {
  const Value operand = current(top());
  if (operand.is(Kind::unknown) && !operand.is(Origin::seed)) {
    top() = operand.derived();
  } else if (operation == Unary::logical_not) {
    if (const std::optional<bool> found = test()) push(Value::boolean(!*found));
  } else if (operand.is(Kind::sign) && operation != Unary::invert) {
    top().bits *= operation == Unary::negate ? -1 : 1;
  } else {
    const Value number = as_number(operand);
    const auto constant = [&](int value) {
      return Value::integer(value, dialect() == Dialect::java ? Type::int32 : Type::any);
    };
    top() = compute(operation == Unary::invert ? Binary::bit_xor : Binary::multiply, number,
                    constant(operation == Unary::plus ? 1 : -1));
  }
}

void Interpreter::binary(Binary operation, Symbol written_as) {
  const Value left = current(top(1));
  const Value right = current(top());
  if (const std::optional<Value> joined = join_digits(operation, left, right)) return replace(2, *joined);
  // Most draws are first needed here, and to wait without an exception is quicker.
  if (left.is(Kind::pending) != right.is(Kind::pending) && (left.is_number() || right.is_number())) {
    wait_for(left.is(Kind::pending) ? left : right, false);
    --frame().next;
    return;
  }
  if (const std::optional<Value> result = combine(operation, left, right)) return replace(2, *result);
  const auto shown = [&](Value value) {
    const bool is_looked_at = value.is(Kind::card) && !cards.are_letters && (cards.are_seen || !is_equality(operation));
    return is_looked_at ? value_of_card(value) : value;
  };
  top(1) = shown(left);
  top() = shown(right);
  push(Value::text(written_as));
  call_library(names::operate, 3);
}

// None if the library must be asked.
std::optional<Value> Interpreter::combine(Binary operation, Value left, Value right) {
  if (left.is_number() && right.is_number() && !(left.is_boxed && right.is_boxed) &&
      (operation != Binary::same || dialect() != Dialect::python)) {
    return compute(operation, left, right);
  }
  if (left.is(Kind::unknown) || right.is(Kind::unknown)) return combine_unknowns(operation, left, right).derived();
  if (left.is(Kind::pending) && right.is(Kind::pending) &&
      (operation == Binary::subtract || operation >= Binary::less)) {
    if (const std::optional<Value> sign = compare_keys(operation, left, right)) {
      return operation == Binary::subtract ? *sign : compute(operation, Value::integer(sign->bits), Value::integer(0));
    }
  }
  if (left.is(Kind::sign) && operation >= Binary::less && right.is_number() && !right.is(Kind::term) &&
      right.as_real() == 0) {
    return compute(operation, Value::integer(left.bits), Value::integer(0));
  }
  if (const std::optional<Value> result = combine_stand_ins(operation, left, right)) return result;
  if (is_equality(operation)) {
    const std::optional<bool> found = are_equal(operation, left, right);
    return found ? std::optional(Value::boolean(*found)) : std::nullopt;
  }
  if (operation == Binary::add) {
    if (const std::optional<Value> joined = join(left, right)) return joined;
  }
  if (left.is(Kind::text) && dialect() == Dialect::python &&
      (operation == Binary::modulo || operation == Binary::multiply)) {
    // A card, or another object, may be a tuple or a mapping.
    const bool is_tuple = has_shape(right, Shape::list) && at(right).parent.matches(from_library(names::tuple));
    if (operation == Binary::modulo && (is_tuple || right.kind < Kind::object))
      check_format(left, is_tuple ? std::span(items_of(right)) : std::span(&right, 1), false);
    return Value::unknown(Origin::text, names::none);
  }
  const auto is_plain = [](Value value) { return !value.is(Kind::card) && !value.is(Kind::object); };
  if ((left.is(Kind::card) || right.is(Kind::card)) && !left.is(Kind::object) && !right.is(Kind::object)) {
    return combine(operation, is_plain(left) ? left : value_of_card(left),
                   is_plain(right) ? right : value_of_card(right));
  }
  if (left.is(Kind::text) && right.is(Kind::text) && operation >= Binary::less) {
    const std::string& first = program.text_of(left.ref);
    const std::string& second = program.text_of(right.ref);
    if (!is_ascii(first) || !is_ascii(second)) unmodelled("the order of strings that are not ASCII");
    return compute(operation, Value::integer(first.compare(second)), Value::integer(0));
  }
  if (dialect() == Dialect::python && (!is_plain(left) || !is_plain(right))) return std::nullopt;
  const Value result = compute(operation, as_number(left), as_number(right));
  const bool are_booleans = left.is(Kind::boolean) && right.is(Kind::boolean) && dialect() != Dialect::javascript;
  return are_booleans && operation >= Binary::bit_and ? Value::boolean(result.bits != 0) : result;
}

// What can be done with a position or an index without its value.
std::optional<Value> Interpreter::combine_stand_ins(Binary operation, Value left, Value right) {
  if (!right.is(Kind::integer)) return std::nullopt;
  const bool tests_sign = right.bits < 0
                              ? operation >= Binary::less
                              : right.bits == 0 && (operation == Binary::less || operation == Binary::greater_or_equal);
  if (left.is(Kind::position) && tests_sign) return compute(operation, Value::integer(0, left.type), right);
  const bool is_step = (operation == Binary::add || operation == Binary::subtract) && right.bits == 1;
  if (!left.is(Kind::index) || !is_step || left.type != right.type || std::abs(left.bits) > 1) return std::nullopt;
  left.bits += operation == Binary::add ? 1 : -1;
  left.is_boxed = false;
  return left;
}

Value Interpreter::combine_unknowns(Binary operation, Value left, Value right) {
  const auto is_text = [](Value value) { return value.is(Kind::text) || value.is(Origin::text); };
  const bool is_sum = operation == Binary::add || operation == Binary::subtract;
  for (const auto& [one, other] : {std::pair(left, right), std::pair(right, left)}) {
    // A forgotten counter may go on counting, and be printed.
    const bool only_counts = is_sum && (other.is_number() || other.is(Origin::counter));
    const bool is_printed =
        is_text(other) && (dialect() == Dialect::python ? operation == Binary::modulo : operation == Binary::add);
    if (one.is(Origin::counter) && !only_counts && !is_printed) need(one);
  }
  if (left.is(Origin::seed) || right.is(Origin::seed)) return combine_seeds(operation, left, right);
  // As in `deck += unknown`, which changes the list.
  if (left.is(Kind::object) && dialect() == Dialect::python && operation < Binary::less) need(right);
  return left.is(Kind::unknown) && !right.is(Origin::counter) && !right.is(Origin::card) ? left
         : right.is(Kind::unknown)                                                       ? right
                                                                                         : left;
}

std::optional<std::string> Interpreter::as_text(Value value) {
  const bool is_python = program.dialect == Dialect::python;
  switch (value.kind) {
    case Kind::text:
      return program.text_of(value.ref);
    case Kind::integer:
      if (value.type != Type::char16) return std::to_string(value.bits);
      return value.bits < 0x80 ? std::optional(std::string(1, static_cast<char>(value.bits))) : std::nullopt;
    case Kind::boolean:
      return value.bits != 0 ? is_python ? "True" : "true" : is_python ? "False" : "false";
    case Kind::null:
      return is_python ? "None" : "null";
    case Kind::undefined:
      return "undefined";
    default:
      return std::nullopt;
  }
}

Value Interpreter::make_text(const std::string& text) {
  constexpr std::size_t longest = 2000;
  steps += 4 + text.size() / 8;
  if (text.size() > longest || program.text_bytes() > limits::script_text_bytes)
    return Value::unknown(Origin::text, names::none);
  return {.kind = Kind::text, .is_boxed = true, .ref = program.symbol(text)};
}

// Joins strings. A string whose letters are the cards is a list of them. None if neither side is a string.
std::optional<Value> Interpreter::join(Value left, Value right) {
  const auto is_letters = [&](Value value) {
    return has_shape(value, Shape::list) && at(value).parent.matches(from_library(names::string));
  };
  const auto is_string = [&](Value value) {
    return value.is(Kind::text) || is_letters(value) ||
           (value.is(Kind::card) && cards.are_letters && value.type == Type::any);
  };
  if (!is_string(left) && !is_string(right)) return std::nullopt;
  const auto is_cards = [&](Value value) {
    return is_letters(value) || value.matches(Value::text(names::none)) || (value.is(Kind::card) && cards.are_letters);
  };
  if (cards.are_letters && is_cards(left) && is_cards(right) && !(left.is(Kind::text) && right.is(Kind::text))) {
    std::vector<Value> letters;
    for (Value side : {left, right}) {
      for (Value& letter : side.is(Kind::object) ? std::span(items_of(side)) : std::span(&side, side.is(Kind::card)))
        letters.push_back(read(letter));
    }
    return make_list(letters, names::string);
  }
  std::string joined;
  for (Value side : {left, right}) {
    if (side.is(Kind::card) && (!cards.are_seen || cards.are_made_up)) return Value::unknown(Origin::card, names::none);
    side = side.is(Kind::card) ? cards.values[side.ref] : side;
    if (dialect() == Dialect::python && (side.is_number() || side.is_nothing())) {
      fail(FaultKind::other, "TypeError: this adds a string and something that is not a string", "use str()");
    }
    const std::optional<std::string> text = as_text(side);
    if (!text) return Value::unknown(Origin::text, names::none);
    joined += *text;
  }
  return make_text(joined);
}

}  // namespace shuffleproof::scripted
