// Classes and fields.
#include <fmt/core.h>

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

bool Interpreter::is_listed(Value words, std::string_view word) const {
  return fmt::format(" {} ", program.text_of(words.ref)).find(fmt::format(" {} ", word)) != std::string::npos;
}

// A class of the library may list the real members that it leaves out. A made-up deck may stand for another class.
bool Interpreter::is_surely_absent(Value object, Symbol name) {
  const std::string& text = program.text_of(name);
  if (program.dialect == Dialect::java || text.starts_with('_') || cards.are_made_up) return false;
  const Field* others = find_member(class_of(object), names::others).field;
  return others != nullptr && class_of(object).ref < world.library_objects && !is_listed(others->value, text);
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
  if (!is_whole && !is_surely_absent(object, name)) return Value::unknown(Origin::outside, name);
  if (program.dialect == Dialect::javascript) return {Kind::undefined};
  fail(FaultKind::never_set, fmt::format("AttributeError: this object has no '{}'", text), "check the name");
}

// Pushes it, or starts the call that will.
void Interpreter::get_field(Value object, Symbol name) {
  object = current(object);
  if (object.is(Kind::card) && !cards.are_letters) {
    if (cards.are_made_up) return push(Value::unknown(Origin::card, name));
    object = value_of_card(object);
  }
  if (object.is(Origin::counter)) need(object);
  if (object.is(Kind::unknown)) return push(object.derived());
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
    if (!permits(object, length < std::ssize(at(object).items) ? Integrity::no_removing : Integrity::no_writing))
      return;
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
  if (!permits(object, member.holder.matches(object) ? Integrity::no_writing : Integrity::no_adding)) return;
  if (Field* own = change({object.ref, Cell::Part::field, name}).field(name)) {
    *own = field;
  } else {
    define(object, field);
  }
}

}  // namespace shuffleproof::scripted
