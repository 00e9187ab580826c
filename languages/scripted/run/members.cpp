// Fields, and the items of lists.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "languages/scripted/run/interpreter.hpp"

namespace shuffleproof::scripted {

Value Interpreter::class_of(Value value) {
  switch (value.kind) {
    case Kind::object:
      return at(value).parent;
    case Kind::function:
      return from_library(names::function);
    case Kind::text:
    case Kind::card:
      return from_library(names::string);
    case Kind::unset:
    case Kind::null:
    case Kind::undefined:
      return {};
    default:
      return from_library(names::number);
  }
}

bool Interpreter::derives_from(Value value, Value klass) {
  Value each = class_of(value);
  for (; each.is(Kind::object); each = at(each).parent) {
    if (each.matches(klass)) return true;
  }
  if (each.is(Kind::unknown) && klass.ref >= world.library_objects) need(each);
  return false;
}

void Interpreter::prepare(Value klass) {
  if (!has_shape(klass, Shape::klass) || !at(klass).parent.is(Kind::function)) return;
  const Value base = call_now(std::exchange(at(klass).parent, {Kind::null}), {}, {});
  prepare(base);
  const bool is_circular = base.matches(klass) || (base.is(Kind::object) && derives_from(base, klass));
  if (!is_circular && (has_shape(base, Shape::klass) || base.is(Kind::unknown))) at(klass).parent = base;
  // The class is not whole yet if its own body needs it.
  if (const Field* initialiser = at(klass).field(names::initialiser)) call_now(initialiser->value, klass, {});
}

Interpreter::Member Interpreter::find_member(Value start, Symbol name) {
  Member member;
  Value holder = start;
  for (; holder.is(Kind::object); holder = at(holder).parent) {
    prepare(holder);
    Object& object = at(holder);
    ++steps;
    if (observer != nullptr) observer->looks_up(holder.ref, name);
    if (Field* field = object.field(name)) {
      // A field that code which was skipped may have set hides the one in the class, but no method is hidden.
      if (member.unknown.is(Kind::unset) || field->value.is(Kind::function)) return {field, holder};
      return member;
    }
    if (object.shape != Shape::list && !object.missing.is(Kind::unset)) member.unknown = object.missing;
    if (object.shape == Shape::scope) break;
  }
  if (holder.is(Kind::unknown) && member.unknown.is(Kind::unset)) member.unknown = holder;
  return member;
}

// The instance of this class that an object is, or is inside.
Value Interpreter::enclosing(Value instance, Value klass) {
  while (instance.is(Kind::object) && at(instance).shape != Shape::klass) {
    if (has_shape(klass, Shape::klass) && derives_from(instance, klass)) return instance;
    Field* outer = at(instance).field(names::outer);
    instance = outer != nullptr ? read(outer->value) : Value{};
  }
  return {};
}

// The object or class that has a member which Java names without a receiver.
Value Interpreter::holder_of(Symbol name) {
  for (Value scope = Value::object(frame().scope); scope.is(Kind::object); scope = at(scope).parent) {
    const std::optional<std::size_t> slot = program.layouts[at(scope).site].self;
    for (Value self = slot ? read(at(scope).items[*slot]) : Value{}; self.is(Kind::object);) {
      if (find_member(self, name).field != nullptr) return self;
      Field* outer = at(self).field(names::outer);
      self = outer != nullptr ? read(outer->value) : Value{};
    }
  }
  return {};
}

Value Interpreter::global_class(Symbol name) {
  // The library does not see the user's classes.
  const bool is_in_library = !world.frames.empty() && program.functions[frame().function].is_library();
  for (const Value module : is_in_library ? std::span<Value>() : world.modules) {
    const std::optional<std::size_t> slot =
        module.is(Kind::object) ? program.layouts[at(module).site].slot_of(name) : std::nullopt;
    if (slot && at(module).items[*slot].is(Kind::object)) return at(module).items[*slot];
  }
  const Value found = from_library(name);
  return found.is(Kind::unset) ? Value::unknown(Origin::outside, name) : found;
}

Value Interpreter::absent_member(Value object, const Member& member, Symbol name) {
  const std::string text = program.bare_name(name);
  if (object.is_nothing()) {
    const char* exception = program.dialect == Dialect::python ? "AttributeError"
                            : program.dialect == Dialect::java ? "NullPointerException"
                                                               : "TypeError";
    const char* nothing = program.dialect == Dialect::python ? "None" : object.is(Kind::null) ? "null" : "undefined";
    fail(FaultKind::never_set, fmt::format("{}: this asks for '{}' of {}", exception, text, nothing),
         "give it a value first");
  }
  if (member.unknown.is(Kind::unknown)) return Value::unknown(static_cast<Origin>(member.unknown.mark), name);
  // The library's classes have only the members that are modelled.
  bool is_whole = object.is(Kind::object) && program.dialect != Dialect::java && !text.starts_with("__");
  for (Value each = object; is_whole && each.is(Kind::object); each = at(each).parent) {
    is_whole = (each.ref >= world.library_objects || each.matches(from_library(names::object))) &&
               at(each).shape != Shape::scope && at(each).field(program.symbol("__getattr__")) == nullptr;
  }
  if (!is_whole) return Value::unknown(Origin::outside, name);
  if (program.dialect == Dialect::javascript) return {Kind::undefined};
  fail(FaultKind::never_set, fmt::format("AttributeError: this object has no '{}'", text), "check the name");
}

// Pushes it, or starts the call that will.
void Interpreter::get_field(Value object, Symbol name) {
  object = current(object);
  if (object.is(Kind::card) && !cards.are_letters) {
    // To print a part of a card is not to look at it.
    if (cards.are_made_up || !cards.are_seen) return push(Value::unknown(Origin::card, name));
    object = value_of_card(object);
  }
  if (object.is(Origin::counter)) need(object);
  if (object.is(Kind::unknown)) return push(object);
  if (name == names::length && program.dialect != Dialect::python) {
    const Type type = program.dialect == Dialect::java ? Type::int32 : Type::any;
    if (has_shape(object, Shape::list)) {
      if (at(object).missing.is(Kind::unknown)) return push(at(object).missing);
      if (program.dialect != Dialect::java || at(object).parent.matches(from_library(names::tuple))) {
        return push(Value::integer(std::ssize(items_of(object)), type));
      }
    }
  }
  if (has_shape(object, Shape::scope)) {
    const std::optional<std::size_t> slot = program.layouts[at(object).site].slot_of(name);
    const Value found = slot ? read(at(object).items[*slot]) : Value{};
    return push(found.is(Kind::unset) ? Value::unknown(Origin::outside, name) : found);
  }
  const Member member = find_member(object.is(Kind::object) ? object : class_of(object), name);
  if (member.field == nullptr) return push(absent_member(object, member, name));
  const Value value = read(member.field->value);
  if (value.is(Kind::unset)) return push(Value::unknown(Origin::outside, name));
  if (!value.is(Kind::function)) return push(value);
  const Function& function = program.functions[value.bits];
  if (function.is_accessor) return enter(value, object, {});
  if (function.dialect != Dialect::python || !has_shape(member.holder, Shape::klass)) return push(value);
  push(allocate(Shape::bound, from_library(names::function)));
  at(top()).items = {object, Value::text(name)};
}

void Interpreter::define(Value object, Field field) {
  Field* known = program.dialect == Dialect::java ? nullptr : at(object).field(field.name);
  std::vector<Field>& fields = change({object.ref, Cell::Part::field, field.name}).fields;
  check_size(fields.size() * 100);
  known != nullptr ? void(*known = field) : fields.push_back(field);
}

void Interpreter::set_field(Value object, Symbol name, Value value) {
  if (object.is(Kind::card)) unmodelled("changing a card");
  if (object.is(Kind::unknown) && !object.is(Origin::counter) && !object.is(Origin::card)) {
    if (mode != Mode::setup && object.is(Origin::leftover)) need(object);
    return;
  }
  if (known(object).is_nothing()) absent_member(object, {}, name);
  if (!object.is(Kind::object) || at(object).shape == Shape::scope) unmodelled("setting a property of this value");
  if (name == names::length && program.dialect == Dialect::javascript && at(object).shape == Shape::list) {
    const std::int64_t length = as_integer(value);
    check_size(length);
    if (length == 0) change({object.ref}).missing = {};
    steps += length;
    return items_to_change(object).resize(length);
  }
  const Member member = find_member(object, name);
  Field field{.name = name, .value = value};
  if (member.field != nullptr) {
    const Value old = member.field->value;
    if (old.is(Kind::function) && program.functions[old.bits].is_accessor) unmodelled("a setter");
    if (program.dialect == Dialect::java) {
      field = {name, member.field->is_static, member.field->type, converted(value, member.field->type)};
      if (field.is_static) object = member.holder;
    }
  } else if (program.dialect == Dialect::python &&
             find_member(object, program.symbol("__setattr__")).field != nullptr) {
    unmodelled("__setattr__");
  }
  if (Field* own = change({object.ref, Cell::Part::field, name}).field(name)) {
    *own = field;
  } else {
    define(object, field);
  }
}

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
  if (object.is(Kind::card) && !cards.are_letters && (cards.are_made_up || !cards.are_seen)) {
    return replace(2, Value::unknown(Origin::card, names::none));
  }
  if (object.is(Kind::unknown) && !object.is(Origin::counter)) return replace(2, object);
  // The names of cards are looked up in tables, to be printed.
  const bool is_for_output = key.is(Origin::card) && !cards.are_seen && object.is(Kind::object) &&
                             object.ref < ages.size() && ages[object.ref] == Age::frozen;
  if (is_for_output) return replace(2, key);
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
