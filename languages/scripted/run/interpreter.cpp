#include "languages/scripted/run/interpreter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "languages/scripted/bundle.hpp"
#include "languages/scripted/code/limits.hpp"
#include "support/deadline.hpp"
#include "support/unicode.hpp"

namespace shuffleproof::scripted {
namespace {

struct StepLimit : Stuck {
  using Stuck::Stuck;
};

}  // namespace

void Interpreter::allow(std::uint64_t most_steps) {
  last_step_ = steps + most_steps;
  statement_deadline_ = mode == Mode::setup ? steps + limits::script_statement_steps : last_step_;
  nested_runs_ = 0;
}

Stop Interpreter::run(std::uint64_t most_steps) try {
  allow(most_steps);
  while (true) {
    run_above(0);
    if (!world.wait) return Stop::end;
    if (mode == Mode::explore) return Stop::draw;
    answer_with_dice();
  }
} catch (const Paused&) {
  return Stop::pause;
}

void Interpreter::run_above(std::size_t depth) {
  while (world.frames.size() > depth && !world.wait) try {
      while (world.frames.size() > depth && !world.wait) {
        const Instruction& instruction = program.code[frame().next++];
        spend(1);
        if (++instructions_ % (1 << 16) == 0) poll_deadline();
        if (observer == nullptr || !observer->executes(frame().next - 1)) execute(instruction);
      }
    } catch (const Waiting&) {
      --frame().next;
    } catch (const StepLimit&) {
      if (mode != Mode::setup || steps > last_step_ || !skip_statement(depth, true)) throw;
    } catch (const Stuck&) {
      if (mode != Mode::setup || !skip_statement(depth, false)) throw;
    } catch (const Faulted& faulted) {
      if (mode == Mode::setup && !world.has_skipped) first_fault = faulted.fault;
      if (mode != Mode::setup || !skip_statement(depth, false)) throw;
    }
}

void Interpreter::spend(std::uint64_t more_steps) {
  steps += more_steps;
  if (steps <= statement_deadline_) return;
  throw StepLimit(Problem{program.files[0].name, place(), "this runs for too many steps without a draw",
                          "check that the loop can end"});
}

Value Interpreter::pop() {
  const Value value = top();
  world.stack.pop_back();
  return value;
}

void Interpreter::replace(std::size_t operands, Value result) {
  world.stack.resize(world.stack.size() - operands);
  push(result);
}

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

void Interpreter::load(const Instruction& instruction) {
  Value value = read(world.objects[scope_outwards(instruction.b)].items[instruction.a]);
  if (instruction.name == names::class_name && world.runs_as_main) world.is_in_main = true;
  if (value.is(Kind::unset) && instruction.op == Op::load_global) {
    value = from_library(instruction.name);
    if (value.is(Kind::unset)) value = Value::unknown(Origin::outside, instruction.name);
  }
  if (value.is(Kind::unset)) {
    const std::string& name = program.text_of(instruction.name);
    if (dialect() == Dialect::java) give_up(fmt::format("'{}' has no value here, so this does not compile", name));
    fail(FaultKind::never_set,
         fmt::format("{}: this reads '{}' before it has a value",
                     dialect() == Dialect::python ? "UnboundLocalError" : "ReferenceError", name),
         dialect() == Dialect::python ? "give it one first"
                                      : "declare it first, and end the line before a bracket with a semicolon");
  }
  push(value);
}

// A subclass may have any methods.
bool Interpreter::is_plain_list(Value value) {
  return has_shape(value, Shape::list) &&
         (at(value).parent.matches(from_library(names::list)) || at(value).parent.matches(from_library(names::tuple)));
}

void Interpreter::iterate() {
  const Value sequence = known(top());
  if (has_shape(sequence, Shape::cursor) || has_shape(sequence, Shape::generator)) return;
  if (!is_plain_list(sequence)) return call_library(names::iterate, 1);
  top() = allocate(Shape::cursor, from_library(names::iterator));
  at(top()).items = {sequence, Value::integer(0)};
}

void Interpreter::advance(const Instruction& instruction) {
  const Value iterator = known(top());
  if (has_shape(iterator, Shape::cursor)) {
    std::vector<Value>& items = items_of(at(iterator).items[0]);
    Value& index = change({iterator.ref}).items[1];
    if (index.bits < std::ssize(items)) {
      top() = read(items[index.bits++]);
      if (top().is(Kind::unset)) top().kind = Kind::undefined;
      return;
    }
  } else if (!has_shape(iterator, Shape::generator)) {
    unmodelled("going through this value");
  } else if (const std::vector<Value>& state = at(iterator).items; state[1].bits >= 0) {
    if (world.frames.size() >= limits::script_call_depth) give_up("the calls are nested too deeply");
    pop();
    world.frames.push_back({static_cast<FunctionId>(state[0].bits), static_cast<Address>(state[1].bits), state[0].ref,
                            static_cast<std::uint32_t>(world.stack.size()), iterator});
    change({iterator.ref}).items[1].bits = -1;
    return;
  }
  pop();
  frame().next = instruction.a;
}

void Interpreter::run_file(std::size_t file) {
  if (!world.modules[file].is(Kind::unset)) return;
  call_now({.kind = Kind::function, .bits = program.files[file].body}, {}, {});
}

void Interpreter::import(Symbol name) {
  const auto file =
      std::ranges::find_if(program.files, [&](const File& each) { return imports(program.text_of(name), each.name); });
  if (file != program.files.end() && file != program.files.begin()) {
    run_file(file - program.files.begin());
    return push(world.modules[file - program.files.begin()]);
  }
  // The library has "numpy.random" as a member of "numpy".
  Value found = from_library(names::modules);
  std::string_view path = program.text_of(name);
  if (path.starts_with("node:")) path.remove_prefix(path.find(':') + 1);
  for (std::size_t start = 0; start <= path.size() && found.is(Kind::object);) {
    const std::size_t end = std::min(path.find('.', start), path.size());
    const Field* field = at(found).field(program.symbol(path.substr(start, end - start)));
    found = field != nullptr ? field->value : Value::unknown(Origin::outside, name);
    start = end + 1;
  }
  push(found);
}

void Interpreter::execute(const Instruction& instruction) {
  const std::int32_t a = instruction.a;
  switch (instruction.op) {
    case Op::constant:
      return push(program.constants[a]);
    case Op::pop:
      return world.stack.pop_back();
    case Op::copy:
      return push(top(a));
    case Op::lift:
      std::rotate(world.stack.end() - a - 1, world.stack.end() - a, world.stack.end());
      return;
    case Op::load:
    case Op::load_global:
      return load(instruction);
    case Op::store:
      change({scope_outwards(instruction.b), Cell::Part::variable, static_cast<std::uint32_t>(a)}).items[a] = top();
      return;
    case Op::load_member: {
      const Value holder = holder_of(instruction.name);
      return holder.is(Kind::unset) ? push(global_class(instruction.name)) : get_field(holder, instruction.name);
    }
    case Op::find_receiver: {
      Value holder = holder_of(instruction.name);
      for (int imported = 0; imported < a; ++imported) {
        const Value klass = pop();
        if (holder.is(Kind::unset) && find_member(klass, instruction.name).field != nullptr) holder = klass;
      }
      return push(holder.is(Kind::unset) ? Value::unknown(Origin::outside, names::none) : holder);
    }
    case Op::store_member: {
      const Value holder = holder_of(instruction.name);
      if (holder.is(Kind::unset)) need(Value::unknown(Origin::outside, instruction.name));
      return set_field(holder, instruction.name, top());
    }
    case Op::get_field:
      return get_field(pop(), instruction.name);
    case Op::set_field:
      set_field(top(1), instruction.name, top());
      return replace(2, top());
    case Op::define:
      define(top(1), {instruction.name, a != 0, static_cast<Type>(instruction.b), top()});
      return world.stack.pop_back();
    case Op::get_item:
      return get_item();
    case Op::set_item:
      return set_item();
    case Op::make_list:
      replace(a, make_list(std::span(world.stack).last(a), instruction.name));
      at(top()).element = static_cast<Type>(instruction.b);
      return;
    case Op::append:
      items_to_change(top(1)).push_back(top());
      return world.stack.pop_back();
    case Op::make_object:
      return replace(1, allocate(Shape::instance, from_library(names::object)));
    case Op::make_class:
      // Nothing is known of a base that is no class.
      if (dialect() == Dialect::python && !has_shape(top(), Shape::klass) && !top().is(Kind::unknown) &&
          !top().is(Kind::null)) {
        top() = Value::unknown(Origin::outside, instruction.name);
      }
      top() = allocate(Shape::klass, top());
      at(top()).fields.push_back({names::class_name, true, Type::any, Value::text(instruction.name)});
      if (dialect() == Dialect::java) at(top()).items = {Value::object(frame().scope)};
      return;
    case Op::make_function:
      return push({.kind = Kind::function, .ref = frame().scope, .bits = a});
    case Op::unary:
      return unary(static_cast<Unary>(a));
    case Op::binary:
      return binary(static_cast<Binary>(a), instruction.name);
    case Op::convert:
      top() = converted(top(), static_cast<Type>(a));
      return;
    case Op::jump:
      frame().next = a;
      return;
    case Op::jump_if:
    case Op::jump_unless:
      if (test() == (instruction.op == Op::jump_if)) frame().next = a;
      return;
    case Op::iterate:
      return iterate();
    case Op::next:
      return advance(instruction);
    case Op::call:
    case Op::invoke:
    case Op::invoke_on:
    case Op::construct:
    case Op::primitive:
      return call_instruction(instruction);
    case Op::library:
      return call_library(instruction.name, a);
    case Op::return_value:
      return leave(top());
    case Op::yield:
      return yield(pop());
    case Op::enter_scope:
      frame().scope = allocate(Shape::scope, Value::object(frame().scope)).ref;
      world.objects[frame().scope].site = a;
      return world.objects[frame().scope].items.resize(program.layouts[a].names.size());
    case Op::leave_scope:
      frame().scope = scope_outwards(1);
      return;
    case Op::renew_scope: {
      const Value renewed = allocate(Shape::scope, {});
      at(renewed) = world.objects[std::exchange(frame().scope, renewed.ref)];
      return;
    }
    case Op::import:
      return import(instruction.name);
    case Op::mark:
      if (pause == frame().next - 1 && (mode == Mode::setup || world.frames.size() == 1)) throw Paused();
      return;
    case Op::fail:
      try {
        fail(FaultKind::other, program.text_of(instruction.name));
      } catch (Faulted& faulted) {
        faulted.is_thrown = a != 0;
        throw;
      }
    case Op::unmodelled:
      unmodelled(program.text_of(instruction.name));
  }
}

Place Interpreter::place() const {
  const auto place_of = [&](const Frame& each) {
    return program.code[std::max(each.next, program.functions[each.function].begin + 1) - 1].place;
  };
  for (auto each = world.frames.rbegin(); each != world.frames.rend(); ++each) {
    if (program.functions[each->function].file == 0) return place_of(*each);
  }
  return {};
}

namespace {

// Says which other file of the user's the run has gone into, if any.
std::string with_file(const Interpreter& interpreter, const std::string& cause) {
  const Program& program = interpreter.program;
  for (auto each = interpreter.world.frames.rbegin(); each != interpreter.world.frames.rend(); ++each) {
    const int file = program.functions[each->function].file;
    if (file == 0) break;
    if (file < 0) continue;
    return fmt::format("in {}, line {}: {}", program.files[file].name, program.code[each->next - 1].place.line, cause);
  }
  return cause;
}

}  // namespace

void Interpreter::fail(FaultKind kind, const std::string& cause, const std::string& remedy) {
  const auto is_in_try = [&](const Frame& each) { return each.next > 0 && program.code[each.next - 1].is_in_try; };
  if (kind != FaultKind::seeding && std::ranges::any_of(world.frames, is_in_try)) {
    give_up(fmt::format("an exception may be caught here, which is not modelled ({})", cause),
            "test for the case before it arises");
  }
  throw Faulted({kind, place(), with_file(*this, cause), remedy});
}

void Interpreter::give_up(const std::string& cause, const std::string& remedy, Value unknown) {
  throw Stuck(Problem{program.files.empty() ? "" : program.files[0].name, place(), with_file(*this, cause), remedy},
              unknown);
}

void Interpreter::unmodelled(const std::string& what) { give_up(what + " is not modelled"); }

void Interpreter::need(Value unknown) {
  const std::string name = printable(program.bare_name(unknown.ref).substr(0, 80));
  switch (static_cast<Origin>(unknown.mark)) {
    case Origin::counter:
      throw Misguess(Misguess::About::cell, unknown.bits);
    case Origin::card:
      if (!cards.are_seen) throw Misguess(Misguess::About::card_values);
      give_up("this depends on what is in a card, and the cards are made up", "let the file lay out its deck", unknown);
    case Origin::argument:
      give_up(fmt::format("the value of '{}' matters here and is not known", name),
              fmt::format("if it is a number, give it with --set {}=VALUE", name), unknown);
    case Origin::text:
      give_up("this depends on a string that is not followed, as formatted ones are not", "", unknown);
    case Origin::seed:
      give_up("this depends on the clock, as a home-made generator may", "draw from the language's own generator",
              unknown);
    case Origin::leftover:
      give_up(fmt::format("this reads what an earlier call leaves in '{}', so later calls may differ", name),
              "set it anew at the start of each call", unknown);
    case Origin::skipped:
      give_up(
          fmt::format("this needs '{}', which code before the call may change in a way that cannot be followed", name),
          fmt::format("if it is a number, give it with --set {}=VALUE", name), unknown);
    case Origin::outside:
      break;
  }
  give_up(fmt::format("this depends on '{}', which is in no file given and is not modelled", name),
          "put its file beside this one, or do without it in the shuffle", unknown);
}

}  // namespace shuffleproof::scripted
