// Calls: what is called, on which receiver, and what is left of a call of something unknown.
#include <algorithm>
#include <array>
#include <utility>

#include "languages/scripted/run/interpreter.hpp"

namespace shuffleproof::scripted {
namespace {

// The operands of a call, taken off the stack. If the call must wait for a draw they are put back.
class Operands {
 public:
  Operands(std::vector<Value>& stack, std::size_t count) : count_(count) {
    if (count > few_.size()) many_.resize(count);
    std::copy(stack.end() - static_cast<std::ptrdiff_t>(count), stack.end(), all().begin());
    stack.resize(stack.size() - count);
  }
  std::span<Value> all() { return many_.empty() ? std::span(few_).first(count_) : std::span(many_); }

 private:
  std::size_t count_;
  std::array<Value, 6> few_;
  std::vector<Value> many_;
};

}  // namespace

void Interpreter::call_instruction(const Instruction& instruction) {
  const bool is_spread = instruction.a == spread_arguments;
  if (instruction.op == Op::primitive) {
    Operands operands(world.stack, instruction.a);
    world.stack.insert(world.stack.end(), operands.all().begin(), operands.all().end());
    return replace(instruction.a, primitive(instruction.b, operands.all()));
  }
  const std::size_t leading = instruction.op == Op::invoke_on ? 2 : 1;
  Operands operands(world.stack, leading + (is_spread ? 1 : instruction.a));
  const Value first = operands.all()[0];
  std::span<const Value> arguments = operands.all().subspan(leading);
  std::vector<Value> spread;
  if (is_spread) {
    for (Value& item : items_of(arguments[0])) spread.push_back(read(item));
    arguments = spread;
  }
  try {
    const auto declared = unit.fair_draws.find(instruction.name);
    if (declared != unit.fair_draws.end() && !program.functions[frame().function].is_library()) {
      if (instruction.b != 0) unmodelled("a keyword in a call that --random names");
      return push(draw_as_declared(declared->second, arguments));
    }
    if (instruction.op == Op::call) return call(first, {}, arguments, instruction.b);
    if (instruction.op == Op::construct) return construct(first, arguments, instruction.b);
    invoke(first, instruction.op == Op::invoke ? Value{} : operands.all()[1], instruction.name, arguments,
           instruction.b);
  } catch (const Waiting&) {
    world.stack.insert(world.stack.end(), operands.all().begin(), operands.all().end());
    throw;
  }
}

void Interpreter::call_library(Symbol name, std::size_t arguments) {
  Operands operands(world.stack, arguments);
  call(from_library(program.dialect == Dialect::java ? program.method_symbol(program.text_of(name)) : name),
       program.dialect == Dialect::java ? from_library(names::modules) : Value{}, operands.all());
}

Value Interpreter::call_now(Value callee, Value self, std::span<const Value> arguments) {
  constexpr std::size_t most_nested = 50;
  if (++nested_runs_ > most_nested) give_up("classes or files depend on each other too deeply");
  const std::size_t depth = world.frames.size();
  const Value result = world.result;
  call(callee, self, arguments);
  run_above(depth);
  if (world.wait) unmodelled("a draw while a class or a file is set up");
  --nested_runs_;
  world.result = result;
  return pop();
}

void Interpreter::call(Value callee, Value self, std::span<const Value> arguments, int keywords) {
  if (callee.is(Kind::function)) return enter(callee, self, arguments, keywords);
  if (callee.is(Kind::unknown)) return call_unknown(callee, self, arguments);
  if (has_shape(callee, Shape::bound)) {
    const Value receiver = at(callee).items[0];
    if (!at(callee).items[1].is(Kind::text)) return call(at(callee).items[1], receiver, arguments);
    const Symbol name = at(callee).items[1].ref;
    if (name == names::java_constructor) return construct(receiver, arguments);
    return invoke(receiver, {}, name, arguments, keywords);
  }
  if (has_shape(callee, Shape::klass) && program.dialect != Dialect::java) {
    if (program.dialect == Dialect::python) return construct(callee, arguments, keywords);
    return enter(at(callee).items[0], self, arguments);
  }
  if (!callee.is_nothing() || callee.is(Kind::unset)) unmodelled("calling this value");
  fail(FaultKind::other, "TypeError: this calls something that is not a function", "check the name");
}

void Interpreter::call_unknown(Value callee, Value receiver, std::span<const Value> arguments) {
  if (callee.is(Origin::counter) || (callee.is(Origin::card) && !cards.are_made_up)) need(callee);
  const auto lend = [&](Value value) {
    const bool can_change =
        value.is(Kind::object) && !(at(value).shape == Shape::klass || at(value).shape == Shape::scope);
    // An object of the library itself, such as Math, has nothing that the program sees, unless it is a generator.
    const bool is_library =
        value.is(Kind::object) && value.ref < world.library_objects && find_member(value, names::flaw).field == nullptr;
    if (!value.is(Kind::function) && (!can_change || is_library)) return;
    if (mode != Mode::setup) need(callee);
    if (has_shape(value, Shape::list)) fill_unknown(value, callee);
  };
  lend(receiver);
  std::ranges::for_each(arguments, lend);
  if (callee.is(Origin::outside)) calls_outside.insert(callee.ref);
  push(callee.is(Origin::seed) ? Value::unknown(Origin::outside, callee.ref) : callee.derived());
}

void Interpreter::construct(Value klass, std::span<const Value> arguments, int keywords) {
  if (klass.is(Kind::unknown)) return call_unknown(klass, {}, arguments);
  if (!has_shape(klass, Shape::klass)) unmodelled("'new' with this value");
  prepare(klass);
  Value parent = klass;
  if (program.dialect == Dialect::javascript) parent = known(read(at(klass).field(names::prototype)->value));
  if (!parent.is(Kind::object)) unmodelled("a prototype that is no object");
  const Value made = allocate(find_member(parent, names::is_list).field ? Shape::list : Shape::instance, parent);
  if (program.dialect == Dialect::java && !world.frames.empty()) {
    // An instance of a member class belongs to the instance around it.
    const Object& around = at(at(klass).items[0]);
    const std::optional<std::size_t> slot = program.layouts[around.site].self;
    const Value outer = slot ? enclosing(holder_of(names::class_name), around.items[*slot]) : Value{};
    if (!outer.is(Kind::unset)) at(made).fields.push_back({.name = names::outer, .value = outer});
  }
  const std::size_t depth = world.frames.size();
  if (program.dialect == Dialect::javascript) {
    enter(at(klass).items[0], made, arguments);
  } else {
    invoke(made, klass, program.dialect == Dialect::java ? names::java_constructor : names::python_constructor,
           arguments, keywords);
  }
  (world.frames.size() > depth ? frame().self : top()) = made;
}

void Interpreter::invoke(Value receiver, Value start, Symbol name, std::span<const Value> arguments, int keywords) {
  receiver = current(receiver);
  if (start.is(Kind::null)) return push(start);  // the constructor of a base that is not there
  if (receiver.is(Kind::card) && name == names::equals && arguments.size() == 1) {
    push(receiver);
    push(arguments[0]);
    return binary(Binary::equal, names::equals);
  }
  if (receiver.is(Kind::card) && name == names::int_value && cards.values[0].is_number())
    return push(converted(receiver, Type::int32));
  if (receiver.is(Kind::card) && !cards.are_letters) {
    receiver = cards.are_made_up ? Value::unknown(Origin::card, name) : value_of_card(receiver);
    // As in `one.setRank(other.getRank())`, which moves a card by its contents.
    const auto is_of_card = [](Value each) { return each.is(Kind::card) || each.is(Origin::card); };
    if (cards.are_made_up && mode != Mode::setup && std::ranges::any_of(arguments, is_of_card))
      give_up("this passes one card to another, and the cards are made up",
              "put the file of their class beside this one");
  }
  if (receiver.is(Kind::unknown)) {
    if (receiver.ref == names::none) receiver.ref = name;
    return call_unknown(receiver, {}, arguments);
  }
  if (has_shape(receiver, Shape::scope)) {
    get_field(receiver, name);
    return call(pop(), {}, arguments, keywords);
  }
  if (start.is(Kind::unset)) start = receiver.is(Kind::object) ? receiver : class_of(receiver);
  if (program.dialect == Dialect::java && invoke_overload(receiver, start, name, arguments)) return;
  const Member member = find_member(start, name);
  if (member.field == nullptr) {
    // Java calls a lambda by the name of its interface's one method.
    const bool is_lambda = receiver.is(Kind::function) || has_shape(receiver, Shape::bound);
    if (program.dialect == Dialect::java && is_lambda) return call(receiver, {}, arguments);
    // Another script may have given the library's classes more methods.
    const bool may_be_added = program.dialect == Dialect::javascript && is_surely_absent(receiver, name);
    return call(may_be_added ? Value::unknown(Origin::outside, name) : absent_member(receiver, member, name), receiver,
                arguments, keywords);
  }
  const Value callee = read(member.field->value);
  if (!callee.is(Kind::function)) {
    return call(callee, program.dialect == Dialect::javascript ? receiver : Value{}, arguments, keywords);
  }
  const Function& function = program.functions[callee.bits];
  if (function.is_accessor) unmodelled("calling what a property gives");
  Value self = receiver;
  if (program.dialect == Dialect::python) {
    const bool is_class = has_shape(receiver, Shape::klass);
    if (function.receiver == Receiver::class_itself) self = is_class ? receiver : class_of(receiver);
    const bool is_bound =
        function.receiver == Receiver::instance && !is_class && has_shape(member.holder, Shape::klass);
    if (function.receiver != Receiver::class_itself && !is_bound) self = {};
  }
  enter(callee, self, arguments, keywords);
}

}  // namespace shuffleproof::scripted
