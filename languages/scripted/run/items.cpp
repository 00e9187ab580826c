// The items of lists, and the keys that JavaScript takes for them.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "languages/scripted/run/interpreter.hpp"

namespace shuffleproof::scripted {

void Interpreter::fill_unknown(Value list, Value unknown) {
  Object& object = at(list);
  if (object.parent.matches(from_library(names::tuple)) && program.dialect == Dialect::python) return;
  std::ranges::fill(object.items, unknown);
  // An array of Java's keeps its length.
  if (program.dialect != Dialect::java || !object.parent.matches(from_library(names::tuple))) object.missing = unknown;
}

std::size_t Interpreter::checked_index(Value list, Value key, bool is_write, bool counts_from_end) {
  key = known(key);
  if (program.dialect == Dialect::python && is_real(key.type)) {
    fail(FaultKind::other, "TypeError: this index is a float", "use int() or //");
  }
  const std::int64_t index = as_integer(key);
  const bool is_text = list.is(Kind::text);
  const std::int64_t size = is_text ? std::ssize(program.text_of(list.ref)) : std::ssize(items_of(list));
  const std::int64_t place = index < 0 && counts_from_end ? index + size : index;
  if (place >= 0 && place < size) return place;
  try {
    const std::string range = size == 0 ? "is empty" : fmt::format("runs from 0 to {}", size - 1);
    fail(FaultKind::out_of_bounds,
         fmt::format("{}: this {} element {} of a sequence that {}",
                     program.dialect == Dialect::python ? "IndexError" : "IndexOutOfBoundsException",
                     is_write ? "writes" : "reads", index, range),
         "keep the index in range");
  } catch (Faulted& faulted) {
    if (!is_text) faulted.list = list.ref;
    throw;
  }
}

// In JavaScript any other key is the name of a property.
std::optional<std::int64_t> Interpreter::array_index(Value key) {
  if (key.is(Kind::text)) {
    const std::string& text = program.text_of(key.ref);
    std::int64_t index = -1;
    std::from_chars(text.data(), text.data() + text.size(), index);
    return index >= 0 && std::to_string(index) == text ? std::optional(index) : std::nullopt;
  }
  if (key.is(Kind::real) && key.as_real() == 0) return 0;
  return key.is(Kind::integer) && key.bits >= 0 ? std::optional(key.bits) : std::nullopt;
}

Symbol Interpreter::property_key(Value key) {
  if (key.is(Kind::text)) return key.ref;
  const std::optional<std::string> text = key.is(Kind::real) ? fmt::format("{}", key.as_real()) : as_text(key);
  if (!text) unmodelled("using this value as a key");
  return known(make_text(*text)).ref;
}

// An index that stands in for a card gives that card, from a list of all the cards in their first order.
std::optional<Value> Interpreter::card_at(Value list, Value key) {
  if (!key.is(Kind::index) || key.bits != 0 || !has_shape(list, Shape::list)) return std::nullopt;
  std::vector<Value>& items = items_of(list);
  if (items.size() != cards.values.size() || !read(items[0]).is_fixed_card()) return std::nullopt;
  Value card = read(items[0]);
  steps += items.size() / 4;
  for (std::uint32_t place = 0; place < items.size(); ++place) {
    const Value item = read(items[place]);
    if (!item.is_fixed_card() || item.ref != place || item.type != card.type) return std::nullopt;
  }
  card.ref = key.ref;
  card.bits = 0;
  return card;
}

void Interpreter::get_item() {
  const Value object = current(top(1));
  Value key = current(top());
  if (object.is(Kind::card) && !cards.are_letters && cards.are_made_up) {
    return replace(2, Value::unknown(Origin::card, names::none));
  }
  if (object.is(Kind::unknown) && !object.is(Origin::counter)) return replace(2, object.derived());
  // What is in a made-up card cannot be checked against the table in which it is looked up.
  const bool is_table = object.is(Kind::object) && object.ref < ages.size() && ages[object.ref] == Age::frozen;
  if (key.is(Origin::card) && cards.are_made_up && !cards.are_seen && is_table) return replace(2, key.derived());
  const Value sequence = top(1) = object.is(Kind::card) && !cards.are_letters ? value_of_card(object) : known(object);
  const bool is_list = has_shape(sequence, Shape::list);
  if (key.is(Kind::index) && (dialect() != Dialect::python || is_plain_list(sequence))) {
    if (const std::optional<Value> card = card_at(sequence, key)) return replace(2, *card);
  }
  if (dialect() == Dialect::javascript) {
    key = settled(key.is(Kind::card) ? value_of_card(key) : known(key));
    const bool is_string = sequence.is(Kind::text) || sequence.is(Kind::card);
    if (is_string && !key.is(Kind::text)) return call_library(names::get_item, 2);
    if (const std::optional<std::int64_t> index = is_list ? array_index(key) : std::nullopt) {
      std::vector<Value>& items = items_of(sequence, false);
      const Value item = *index < std::ssize(items) ? read(items[*index]) : Value{};
      return replace(2, item.is(Kind::unset) ? Value{Kind::undefined} : item);
    }
    const Symbol name = property_key(key);
    if (is_list && !key.is(Kind::text) && at(sequence).field(name) == nullptr) return replace(2, {Kind::undefined});
    world.stack.resize(world.stack.size() - 2);
    return get_field(sequence, name);
  }
  if (sequence.is_nothing()) absent_member(sequence, {}, program.symbol("an element"));
  if (dialect() == Dialect::python && (!is_plain_list(sequence) || key.is(Kind::object)))
    return call_library(names::get_item, 2);
  const std::size_t index = checked_index(sequence, key, false, dialect() == Dialect::python);
  replace(2, read(items_of(sequence)[index]));
}

void Interpreter::set_item() {
  const Value object = current(top(2));
  Value key = current(top(1));
  Value value = top();
  if (object.is(Kind::card)) unmodelled("changing a card");
  if (object.is(Origin::outside) && mode == Mode::setup) return replace(3, value);
  const bool is_list = has_shape(known(object), Shape::list);
  if (object.is_nothing()) absent_member(object, {}, program.symbol("an element"));
  if (dialect() == Dialect::javascript) {
    if (object.is(Kind::text) || (is_list && at(object).parent.matches(from_library(names::string)))) {
      unmodelled("assigning to a letter of a string");
    }
    key = settled(key.is(Kind::card) ? value_of_card(key) : known(key));
    const std::optional<std::int64_t> index = is_list ? array_index(key) : std::nullopt;
    if (!index) {
      set_field(object, property_key(key), value);
      return replace(3, value);
    }
    if (at(object).element != Type::any) return call_library(names::set_item, 3);
    check_size(*index);
    const bool is_new = *index >= std::ssize(at(object).items);
    if (!permits(object, is_new ? Integrity::no_adding : Integrity::no_writing)) return replace(3, value);
    std::vector<Value>& items = items_to_change(object, false);
    steps += std::max<std::int64_t>(*index - std::ssize(items), 0);
    if (*index >= std::ssize(items)) items.resize(*index + 1);
    overwrite(items[*index], value);
    return replace(3, value);
  }
  const bool is_plain = is_list && at(object).parent.matches(from_library(names::list));
  if (dialect() == Dialect::python && (!is_plain || key.is(Kind::object))) return call_library(names::set_item, 3);
  const std::size_t index = checked_index(object, key, true, dialect() == Dialect::python);
  if (dialect() == Dialect::java) value = converted(value, at(object).element);
  overwrite(items_to_change(object)[index], value);
  replace(3, value);
}

}  // namespace shuffleproof::scripted
