// Makes objects, and reads and changes their cells.
#include <fmt/core.h>

#include "languages/scripted/code/limits.hpp"
#include "languages/scripted/run/interpreter.hpp"

namespace shuffleproof::scripted {

Value Interpreter::allocate(Shape shape, Value parent) {
  if (world.used - ages.size() >= limits::script_objects) {
    give_up(fmt::format("this makes more than {} objects and calls without a draw", limits::script_objects));
  }
  if (world.used == world.objects.size()) world.objects.emplace_back();
  Object& object = world.objects[world.used];
  object.shape = shape;
  object.element = Type::any;
  object.site = world.frames.empty() ? 0 : frame().next;
  object.parent = parent;
  object.missing = {};
  object.items.clear();
  object.fields.clear();
  steps += 2;
  return Value::object(world.used++);
}

Value Interpreter::make_list(std::span<const Value> items, Symbol list_class) {
  check_size(items.size());
  const Value list = allocate(Shape::list, from_library(list_class));
  at(list).items.assign(items.begin(), items.end());
  steps += items.size();
  return list;
}

void Interpreter::check_size(std::uint64_t items) {
  if (items > limits::script_items)
    give_up(fmt::format("this makes a list of more than {} items", limits::script_items));
}

Value Interpreter::from_library(Symbol name) {
  if (name >= often_used_.size()) return find_in_library(name);
  if (!often_used_[name].is(Kind::object) && !often_used_[name].is(Kind::function))
    often_used_[name] = find_in_library(name);
  return often_used_[name];
}

Value Interpreter::find_in_library(Symbol name) {
  const Object& scope = world.objects[World::library];
  const std::optional<std::size_t> slot = program.layouts[scope.site].slot_of(name);
  if (slot && !scope.items[*slot].is(Kind::unset)) return scope.items[*slot];
  // Java's library has nothing outside its classes.
  const std::optional<std::size_t> hooks = program.layouts[scope.site].slot_of(names::modules);
  const bool has_hooks = program.dialect == Dialect::java && hooks && scope.items[*hooks].is(Kind::object);
  const Field* field = has_hooks ? at(scope.items[*hooks]).field(name) : nullptr;
  return field != nullptr ? field->value : Value{};
}

Object& Interpreter::change(Cell cell) {
  if (cell.object < ages.size() && ages[cell.object] != Age::exempt) {
    if (ages[cell.object] == Age::frozen) throw Misguess(Misguess::About::frozen_object, cell.object);
    written.insert(cell);
  }
  return world.objects[cell.object];
}

std::vector<Value>& Interpreter::items_of(Value list, bool needs_length) {
  if (!has_shape(list, Shape::list)) {
    known(list);
    unmodelled("using this value as a list");
  }
  if (!at(list).missing.is(Kind::unset)) need(at(list).missing);
  if (observer != nullptr) observer->opens(list, needs_length);
  return at(list).items;
}

std::vector<Value>& Interpreter::items_to_change(Value list, bool needs_length) {
  check_size(items_of(list, needs_length).size());
  return change({list.ref}).items;
}

// A change that is not permitted is an error in strict code, and is silently left undone in other code.
bool Interpreter::permits(Value object, Integrity forbidden_from) {
  Field* level = object.is(Kind::object) ? at(object).field(names::integrity) : nullptr;
  if (level == nullptr || known(read(level->value)).bits < static_cast<int>(forbidden_from)) return true;
  const Function& function = program.functions[frame().function];
  if (!function.is_strict && !function.is_library()) return false;
  fail(FaultKind::other, "TypeError: this changes something that is frozen, sealed or not extensible", "change a copy");
}

Value Interpreter::behind_views(Value value) {
  while (has_shape(value, Shape::instance)) {
    Field* viewed = at(value).field(names::viewed);
    if (viewed == nullptr) break;
    value = read(viewed->value);
  }
  return value;
}

Value Interpreter::read(Value& cell) {
  Value value = cell;
  if (value.is(Kind::concealed)) {
    observer->reads(value);
    value = concealed[value.bits];
  } else if (value.is(Kind::card) || value.is(Kind::index)) {
    cell.mark = true;
    value.mark = false;
  }
  if (value.is(Kind::forgotten)) throw Misguess(Misguess::About::cell, value.bits);
  return value;
}

bool Interpreter::is_hole(const Value& cell) {
  if (!cell.is(Kind::concealed)) return cell.is(Kind::unset);
  observer->reads(cell);
  return concealed[cell.bits].is(Kind::unset);
}

// To move the last card into the place of one that was dealt, when they are the same, brings no card back.
void Interpreter::overwrite(Value& item, Value value) {
  if (value.is_tag() && value.matches(item)) value.mark = item.mark;
  item = value;
}

ObjectId Interpreter::scope_outwards(int scopes) {
  ObjectId scope = frame().scope;
  while (scopes-- > 0) scope = world.objects[scope].parent.ref;
  return scope;
}

}  // namespace shuffleproof::scripted
