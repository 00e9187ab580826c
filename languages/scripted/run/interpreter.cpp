#include "languages/scripted/run/interpreter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "languages/scripted/bundle.hpp"
#include "languages/scripted/code/limits.hpp"
#include "support/deadline.hpp"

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

// Whether nothing in a Python file can give this name a value.
bool Interpreter::is_never_bound(Symbol name) {
  if (program.functions[frame().function].is_library()) return false;
  const Symbol import_all = program.symbol("import_all");
  const auto may_bind = [&](const Instruction& each) {
    return (each.op == Op::store && each.name == name) || (each.op == Op::primitive && each.name == import_all);
  };
  const Function& file = program.functions[program.files[program.functions[frame().function].file].body];
  return std::none_of(&program.code[file.begin], &program.code[file.end - 1], may_bind);
}

// An unknown function, or a name outside the call, may come from whatever runs the file, as in a notebook.
void Interpreter::check_name(const Instruction& load) {
  const std::string& name = program.text_of(load.name);
  const bool is_module = at(from_library(names::modules)).field(load.name) != nullptr;
  const bool is_variable = mode != Mode::setup && !load.is_callee && name[0] >= 'a' && name[0] <= 'z' &&
                           !is_listed(from_library(names::others), name);
  if ((!is_module && !is_variable) || !is_never_bound(load.name)) return;
  fail(FaultKind::never_set, fmt::format("NameError: '{}' is not defined", name),
       is_module ? fmt::format("put 'import {}' at the top of the file", name) : "check the name");
}

void Interpreter::load(const Instruction& instruction) {
  Value value = read(world.objects[scope_outwards(instruction.b)].items[instruction.a]);
  if (instruction.name == names::class_name && world.runs_as_main) world.is_in_main = true;
  if (value.is(Kind::unset) && instruction.op == Op::load_global) {
    value = from_library(instruction.name);
    if (value.is(Kind::unset) && program.dialect == Dialect::python) check_name(instruction);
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
      if (run_for_every_card(instruction, 1)) return;
      return get_field(pop(), instruction.name);
    case Op::set_field:
      set_field(top(1), instruction.name, top());
      return replace(2, top());
    case Op::define:
      define(top(1), {instruction.name, a != 0, static_cast<Type>(instruction.b), top()});
      return world.stack.pop_back();
    case Op::get_item:
      if (run_for_every_card(instruction, 2)) return;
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
      if (static_cast<Binary>(a) < Binary::less && run_for_every_card(instruction, 2)) return;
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
    case Op::invoke:
      // Only a method of a card: a list's may keep the card that it is given.
      if (a >= 0 && !values_of(top(a)).empty() && instruction.name != names::equals &&
          instruction.name != names::int_value && run_for_every_card(instruction, a + 1))
        return;
      [[fallthrough]];
    case Op::call:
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

}  // namespace shuffleproof::scripted
