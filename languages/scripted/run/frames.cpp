// Enters a function with its arguments, and leaves it.
#include <fmt/core.h>

#include <algorithm>

#include "languages/scripted/code/limits.hpp"
#include "languages/scripted/run/interpreter.hpp"

namespace shuffleproof::scripted {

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
