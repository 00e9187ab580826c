// Calls: arguments, receivers, Java's overloads, and what is left of a call of something unknown.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "languages/scripted/code/limits.hpp"
#include "languages/scripted/run/interpreter.hpp"

namespace shuffleproof::scripted {

namespace {

// In the order of Type.
constexpr std::string_view box_names[] = {"",        "Boolean", "Byte",  "Short", "Character",
                                          "Integer", "Long",    "Float", "Double"};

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
  push(callee.is(Origin::seed) ? Value::unknown(Origin::outside, callee.ref) : callee);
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
  if (receiver.is(Kind::card) && !cards.are_letters) {
    receiver = cards.are_made_up ? Value::unknown(Origin::card, name) : value_of_card(receiver);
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
    return call(absent_member(receiver, member, name), receiver, arguments, keywords);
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

// None if the argument does not fit. As in Java, widening is preferred to boxing, and a nearer class to a further.
std::optional<int> Interpreter::cost_of_passing(Value argument, const Declared& type) {
  constexpr int unrelated = 9;
  constexpr int boxing = 20;
  argument = current(argument);
  if (argument.is(Origin::counter)) need(argument);
  if (argument.is(Kind::card) && argument.type == Type::any) argument = cards.values[0];
  if (argument.is(Kind::unknown)) return argument.is(Origin::seed) || type.primitive() == Type::any ? 0 : unrelated;
  const Type own = argument.is(Kind::boolean) ? Type::boolean : argument.type;
  const std::string& name = program.text_of(type.name);
  if (own != Type::any) {
    const Type wanted = type.primitive();
    if (wanted == Type::any) {
      const bool is_other_box = std::ranges::count(box_names, name) > 0 && name != box_names[static_cast<int>(own)];
      const bool fits = type.dimensions == 0 && !is_other_box &&
                        (type.name == names::none || !program.classes.contains(type.name) ||
                         name == box_names[static_cast<int>(own)] || name == "Object" || name == "Number");
      return fits ? std::optional((argument.is_boxed ? 0 : boxing) + (name == box_names[static_cast<int>(own)] ? 0 : 1))
                  : std::nullopt;
    }
    if (own != wanted && (own == Type::boolean || wanted < own || wanted == Type::char16)) return std::nullopt;
    return static_cast<int>(wanted) - static_cast<int>(own) + (argument.is_boxed ? boxing : 0);
  }
  if (type.primitive() != Type::any) return std::nullopt;
  if (argument.is(Kind::null)) return 0;
  const bool is_array = has_shape(argument, Shape::list) && at(argument).parent.matches(from_library(names::tuple));
  if (type.dimensions > 0) {
    const Type element = type.dimensions == 1 ? type.type : Type::any;
    if (!is_array || at(argument).element != element) return std::nullopt;
    std::vector<Value>& items = at(argument).items;
    return element == Type::any && !items.empty() && has_shape(read(items[0]), Shape::list) != (type.dimensions > 1);
  }
  int distance = 0;
  Value klass = class_of(argument);
  for (; klass.is(Kind::object); klass = at(klass).parent, ++distance) {
    if (at(klass).field(names::class_name)->value.ref == type.name) return distance;
  }
  if (name == "Object") return unrelated + 1;
  const bool may_fit = !program.classes.contains(type.name) || klass.is(Kind::unknown);
  return may_fit ? std::optional(unrelated) : std::nullopt;
}

bool Interpreter::invoke_overload(Value receiver, Value start, Symbol name, std::span<const Value> arguments) {
  std::vector<const Field*> candidates;
  bool is_declared = false;
  for (Value klass = start; klass.is(Kind::object); klass = at(klass).parent) {
    prepare(klass);
    for (const Field& field : at(klass).fields) {
      if (field.name != name) continue;
      is_declared = true;
      const Function& function = program.functions[field.value.bits];
      const std::size_t count = function.parameters.size();
      if (function.rest ? arguments.size() + 1 >= count : arguments.size() == count) candidates.push_back(&field);
    }
    if (is_declared && (name == names::java_constructor || program.text_of(name)[0] == '<')) break;
  }
  if (!is_declared) return false;
  // As in Card::compareTo, where the first argument is the receiver.
  const bool is_unbound = has_shape(receiver, Shape::klass) && !arguments.empty() &&
                          std::ranges::none_of(candidates, [&](const Field* each) {
                            return program.functions[each->value.bits].is_static;
                          });
  if (is_unbound) {
    invoke(arguments[0], {}, name, arguments.subspan(1), 0);
    return true;
  }

  constexpr int variable_arity = 100;
  const Field* best = nullptr;
  int least = 0;
  bool is_tied = false;
  for (const Field* candidate : candidates) {
    const Function& function = program.functions[candidate->value.bits];
    int total = function.rest ? variable_arity : 0;
    const bool is_only = candidates.size() == 1 && !function.is_library();
    for (std::size_t index = 0; !is_only && total >= 0 && index < arguments.size() && index != function.rest; ++index) {
      const std::optional<int> cost = cost_of_passing(arguments[index], function.parameters[index].declared);
      total = cost ? total + *cost : -1;
    }
    if (total < 0 || (best != nullptr && total > least)) continue;
    if (best == nullptr || total < least) {
      best = candidate;
      least = total;
      is_tied = false;
    } else {
      // A method of a base class has been overridden.
      is_tied |= function.owner == program.functions[best->value.bits].owner;
    }
  }
  const auto unknown = std::ranges::find(arguments, Kind::unknown, &Value::kind);
  if (is_tied && unknown != arguments.end()) need(*unknown);
  if (best == nullptr || is_tied) unmodelled(fmt::format("{}() with these arguments", program.bare_name(name)));
  enter(best->value, receiver, arguments);
  return true;
}

void Interpreter::bind_arguments(const Function& function, std::vector<Value>& slots, std::span<const Value> arguments,
                                 int keywords) {
  const auto refuse = [&](const std::string& problem) {
    const std::string name = program.bare_name(function.name);
    if (function.is_library()) unmodelled(fmt::format("{}() with {}", name, problem));
    fail(FaultKind::other, fmt::format("TypeError: this calls {}() with {}", name, problem), "check its parameters");
  };
  const std::vector<Parameter>& parameters = function.parameters;
  const std::vector<Symbol>& named = program.keywords[keywords];
  const std::size_t positional = arguments.size() - named.size();
  const std::size_t plain = function.rest.value_or(parameters.size());
  std::copy_n(arguments.begin(), std::min(positional, plain), slots.begin());
  if (function.rest) {
    const std::span<const Value> more = arguments.first(positional).subspan(std::min(positional, plain));
    const Declared& type = parameters[plain].declared;
    const bool is_given_whole = function.dialect == Dialect::java && more.size() == 1 &&
                                cost_of_passing(more[0], type) && !more[0].is(Kind::null);
    slots[plain] = is_given_whole
                       ? more[0]
                       : make_list(more, function.dialect == Dialect::javascript ? names::list : names::tuple);
    if (function.dialect == Dialect::java && !is_given_whole) {
      at(slots[plain]).element = type.type;
      for (Value& item : at(slots[plain]).items) item = converted(item, type.type);
    }
  } else if (positional > plain && function.dialect != Dialect::javascript) {
    refuse("too many arguments");
  }
  for (std::size_t index = 0; index < named.size(); ++index) {
    const auto found = std::ranges::find(parameters, named[index], &Parameter::name);
    if (found != parameters.end()) {
      slots[found - parameters.begin()] = arguments[positional + index];
    } else if (!function.takes_any_keyword) {
      refuse(fmt::format("an argument '{}'", program.text_of(named[index])));
    }
  }
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const Parameter& parameter = parameters[index];
    if (function.dialect == Dialect::java && parameter.declared.name != names::none) {
      slots[index] = converted(slots[index], parameter.declared.primitive());
    }
    if (!slots[index].is(Kind::unset)) continue;
    if (function.dialect == Dialect::javascript) {
      slots[index].kind = Kind::undefined;
    } else if (!parameter.has_default) {
      refuse("too few arguments");
    }
  }
}

void Interpreter::enter(Value callee, Value self, std::span<const Value> arguments, int keywords) {
  const Function& function = program.functions[callee.bits];
  if (world.frames.size() >= limits::script_call_depth) {
    give_up(fmt::format("calls are nested more than {} deep", limits::script_call_depth),
            "check that the recursion ends");
  }
  const Value scope = allocate(Shape::scope, function.parent ? Value::object(callee.ref) : Value{});
  const Layout& layout = program.layouts[function.layout];
  std::vector<Value>& slots = at(scope).items;
  at(scope).site = function.layout;
  slots.resize(layout.names.size());
  steps += slots.size() / 4;
  if (function.dialect == Dialect::python && !self.is(Kind::unset)) {
    std::vector<Value> all{self};
    all.insert(all.end(), arguments.begin(), arguments.end());
    bind_arguments(function, slots, all, keywords);
  } else {
    bind_arguments(function, slots, arguments, keywords);
  }
  if (layout.self) slots[*layout.self] = self.is(Kind::unset) ? Value{Kind::undefined} : self;
  if (!function.parent && !function.is_library()) world.modules[function.file] = scope;
  if (function.is_generator) {
    push(allocate(Shape::generator, from_library(names::iterator)));
    at(top()).items = {{.kind = Kind::function, .ref = scope.ref, .bits = callee.bits}, Value::integer(function.begin)};
    return;
  }
  world.frames.push_back({static_cast<FunctionId>(callee.bits), function.begin, scope.ref,
                          static_cast<std::uint32_t>(world.stack.size())});
}

void Interpreter::leave(Value result) {
  const Frame left = frame();
  const Function& function = program.functions[left.function];
  world.frames.pop_back();
  world.stack.resize(left.base);
  if (function.is_generator) {
    if (!world.frames.empty()) frame().next = program.code[frame().next - 1].a;
    return;
  }
  // A constructor of JavaScript's may give another object than the one that was made.
  const bool gives_other =
      function.dialect == Dialect::javascript && (result.is(Kind::object) || result.is(Kind::unknown));
  if (!left.self.is(Kind::unset) && !gives_other) result = left.self;
  if (function.is_async && !world.frames.empty()) result = Value::unknown(Origin::outside, program.symbol("a promise"));
  if (world.frames.empty()) world.result = result;
  push(result);
}

// What the judged function itself yields is its result.
void Interpreter::yield(Value value) {
  const Frame left = frame();
  if (left.self.is(Kind::unset)) {
    if (world.result.is(Kind::unset)) world.result = make_list({});
    return items_to_change(world.result).push_back(value);
  }
  std::vector<Value>& state = change({left.self.ref}).items;
  state[0].ref = left.scope;
  state[1].bits = left.next;
  world.frames.pop_back();
  push(value);
}

}  // namespace shuffleproof::scripted
