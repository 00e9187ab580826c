// Truth and equality.
#include <algorithm>

#include "languages/scripted/run/interpreter.hpp"

namespace shuffleproof::scripted {

// A test that comes out the same for every card, such as `card != null`, does not look at it.
template <class Test>
std::optional<bool> Interpreter::for_any_card(Value card, const Test& test) {
  const std::optional<bool> first = test(cards.values[card.ref]);
  if (cards.are_seen) return first;
  steps += cards.values.size();
  const bool is_alike = std::ranges::all_of(cards.values, [&](Value each) { return test(each) == first; });
  if (!first || !is_alike) throw Misguess(Misguess::About::card_values);
  return first;
}

std::optional<bool> Interpreter::truth(Value value) {
  value = known(value);
  switch (value.kind) {
    case Kind::boolean:
    case Kind::integer:
      return value.bits != 0;
    case Kind::real:
      return value.as_real() != 0 && (dialect() == Dialect::python || value.as_real() == value.as_real());
    case Kind::term:
      return compute(Binary::equal, value, Value::integer(0, value.type)).bits == 0;
    case Kind::text:
      return value.ref != names::none;
    case Kind::card:
      return for_any_card(value, [&](Value each) { return each.is(Kind::unknown) ? true : truth(each); });
    case Kind::object: {
      const bool is_text = at(value).shape == Shape::list && at(value).parent.matches(from_library(names::string));
      if (dialect() != Dialect::python && !is_text) return true;
      if (at(value).shape == Shape::list) return !items_of(value).empty();
      const auto has = [&](const char* name) { return find_member(value, program.symbol(name)).field != nullptr; };
      return has("__bool__") || has("__len__") || has("__nonzero__") ? std::nullopt : std::optional(true);
    }
    default:
      return value.is(Kind::function);
  }
}

// Pops a condition. If the library must be asked, its answer is tested when the instruction is run again.
std::optional<bool> Interpreter::test() {
  const std::optional<bool> found = top().is(Kind::boolean) ? top().bits != 0 : truth(top());
  if (found) {
    pop();
  } else {
    --frame().next;
    call_library(names::truth, 1);
  }
  return found;
}

std::optional<bool> Interpreter::are_equal(Binary operation, Value left, Value right) {
  if (right.is(Kind::card)) std::swap(left, right);
  if (!left.is(Kind::card)) return are_plainly_equal(operation, left, right);
  if (!right.is(Kind::card)) {
    return for_any_card(left, [&](Value each) -> std::optional<bool> {
      if (each.is(Kind::unknown) && right.is_nothing()) return false;
      if (each.is(Kind::unknown) && !cards.are_seen) return std::nullopt;
      return are_plainly_equal(operation, each, right);
    });
  }
  if (left.is_fixed_card() != right.is_fixed_card()) throw Misguess(Misguess::About::card_values);
  if (left.ref == right.ref) return true;
  if (mode == Mode::explore && !cards.are_distinct) throw Misguess(Misguess::About::card_equality);
  if (cards.are_distinct == false && (operation == Binary::equal || !cards.values[0].is(Kind::object))) {
    give_up("this compares cards, and some of the file's cards are equal",
            "give another -n, to have different cards made up");
  }
  return false;
}

std::optional<bool> Interpreter::are_plainly_equal(Binary operation, Value left, Value right) {
  const Dialect language = dialect();
  const bool is_loose = operation == Binary::equal;
  if (left.is(Kind::unknown) || right.is(Kind::unknown)) need(left.is(Kind::unknown) ? left : right);
  if (left.is_nothing() || right.is_nothing()) {
    return left.is_nothing() && right.is_nothing() && (is_loose || left.kind == right.kind);
  }
  if (right.is(Kind::index)) std::swap(left, right);
  // Java's boxes and Python's `is` go by identity, and Java's equals() by type as well.
  const bool goes_by_value =
      language == Dialect::javascript || (language == Dialect::python && is_loose) ||
      (language == Dialect::java && left.type == right.type && (is_loose || !left.is_boxed || !right.is_boxed));
  if (left.is(Kind::index) && goes_by_value) {
    if (right.is(Kind::index) && left.bits == right.bits) return left.ref == right.ref;
    right = settled(known(right));
    if (right.is(Kind::integer)) {
      const native::Exact card = native::Exact{right.bits} - left.bits;
      if (card < 0 || card >= std::ssize(cards.values)) return false;
      if (observer != nullptr && observer->names(static_cast<std::uint32_t>(card))) return card == left.ref;
    }
  }
  left = known(left);
  right = known(right);
  if (left.is(Kind::object) || right.is(Kind::object)) {
    if (left.matches(right) && !is_loose) return true;
    const auto is_text = [&](Value value) {
      return has_shape(value, Shape::list) && at(value).parent.matches(from_library(names::string));
    };
    if (is_text(left) || is_text(right)) return std::nullopt;
    if (!is_loose) return false;
    if (language != Dialect::javascript) return std::nullopt;
    if (left.kind != right.kind) unmodelled("== between an object and a plain value");
    return left.matches(right);
  }
  const bool converts = language == Dialect::python ? is_loose && !left.is(Kind::text) && !right.is(Kind::text)
                                                    : language == Dialect::javascript && is_loose;
  if (left.is_number() && right.is_number()) {
    if (language == Dialect::java && is_loose && left.type != right.type) return false;
    const bool are_same = compute(Binary::equal, left, right).bits != 0;
    const bool by_identity = !is_loose && (language == Dialect::python || (left.is_boxed && right.is_boxed));
    // Only small integers are sure to be one object.
    if (are_same && by_identity &&
        (is_real(left.type) || is_real(right.type) || as_integer(left) < -5 || as_integer(left) > 127)) {
      unmodelled("whether two equal numbers are the same object");
    }
    return are_same;
  }
  if (left.kind != right.kind) {
    return converts && !left.is(Kind::function) && !right.is(Kind::function) &&
           compute(Binary::equal, as_number(left), as_number(right)).bits != 0;
  }
  if (left.is(Kind::text) && left.matches(right) && !is_loose && language != Dialect::javascript &&
      (left.is_boxed || right.is_boxed)) {
    unmodelled("whether two equal strings are the same object");
  }
  return left.matches(right);
}

}  // namespace shuffleproof::scripted
