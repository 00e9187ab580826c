#include "languages/c/interpreter/deck/entry.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "languages/c/interpreter/deck/trial.hpp"
#include "languages/c/interpreter/library/generators.hpp"
#include "languages/c/interpreter/library/models.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

// The callers' variables stay in memory, as the deck may be one of them.
Callers keep_only_innermost_frame(State& state) {
  Frame frame = state.frames.back();
  state.frames.pop_back();
  const auto own_registers = state.registers.begin() + frame.first_register;
  Callers callers{state.frames, {state.registers.begin(), own_registers}, state.locals, state.variables};
  state.registers.erase(state.registers.begin(), own_registers);
  frame.first_register = frame.first_local = 0;
  state.frames = {frame};
  state.locals.clear();
  state.variables.assign(frame.body->variables.size(), {});
  state.result_address = {};
  return callers;
}

void drop_frames(State& state) {
  state.frames.clear();
  state.registers.clear();
  state.locals.clear();
  state.draw.reset();
}

// Runs until each parameter is in its variable.
void run_prologue(Memory& memory) {
  const Body& body = *memory.state.frames[0].body;
  std::vector<bool> pauses(body.instructions.size());
  const auto last = std::ranges::find_if(body.instructions, [&](const Instruction& instruction) {
    return instruction.opcode == Opcode::declare && instruction.c + std::size_t{1} == body.parameter_variables;
  });
  pauses[last == body.instructions.end() ? 0 : last - body.instructions.begin() + 1] = true;
  for (std::size_t index = 0; index < body.parameters.size(); ++index) {
    if (body.parameters[index].result_size > 0) memory.state.result_address = memory.state.registers[index];
  }
  if (run(memory, {.steps = limits::c_setup_steps, .pauses = &pauses}) != Stop::pause) {
    memory.give_up("the way in which this function takes its parameters is not modelled");
  }
}

// Whether the call reached the function.
bool play_until(Memory& memory, Function& caller, const Function& function) {
  enter_start(memory, caller);
  if (&caller == &function) return true;
  Dice dice(0);
  const Stop stop = play(memory, dice, {.steps = limits::c_setup_steps, .function = &function});
  if (stop == Stop::tired) memory.give_up(fmt::format("it runs for more than {} steps", limits::c_setup_steps));
  return stop == Stop::arrival;
}

class CallMaker {
 public:
  explicit CallMaker(Memory& memory) : memory_(memory), program_(memory.context.unit.program) {}

  void call(Function& function) {
    const Body& body = program_.body(function);
    std::vector<Value> arguments(body.parameters.size(), Value::number(0));
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      if (const std::uint32_t size = size_behind(body, index))
        arguments[index] = memory_.allocate_named(size, "a parameter").value();
    }
    enter(memory_, function, arguments);
    run_prologue(memory_);
    for (std::size_t index = 0; index < body.parameter_variables; ++index) {
      make_up(Address::of(memory_.state.variables[index]), *body.variables[index].type, body.variables[index].name, 0);
    }
  }

 private:
  // An object that is passed or returned by value may come as a pointer.
  static std::uint32_t size_behind(const Body& body, std::size_t parameter) {
    for (const Instruction& instruction : body.instructions) {
      const auto is_it = [&](Operand operand) { return operand == static_cast<Operand>(parameter); };
      if (instruction.opcode == Opcode::copy_bytes && is_it(instruction.b)) return instruction.size;
      if (instruction.opcode == Opcode::declare && is_it(instruction.a) &&
          instruction.c < std::int64_t(body.parameter_variables)) {
        return body.variables[instruction.c].type->size;
      }
    }
    return body.parameters[parameter].result_size;
  }

  Function* default_constructor(const Type& type) {
    const std::string name = type.name.substr(0, type.name.find('<'));
    for (Function* function : program_.users_functions()) {
      if (is_named(*function, fmt::format("{0}::{0}", name)) && function->full_name.ends_with("()")) return function;
    }
    return nullptr;
  }

  void make_up(Address address, const Type& type, const std::string& name, int depth) {
    constexpr int most_pointers_followed = 2;
    store_unknown(memory_, address, type.size, name);
    if (type.form == Form::generator) {
      construct_generator(memory_, address);
    } else if (type.form >= Form::string) {
      construct_container(memory_, address, type);
    } else if (type.form == Form::array) {
      for (std::uint32_t index = 0; index < type.length(); ++index) {
        write_zero_card(memory_, address + index * type.element->size, fields_of(*type.element));
      }
    } else if (type.form == Form::pointer && !links_of(*type.element).empty()) {
      memory_.store(address, Value::number(0), pointer_size);
    } else if (type.form == Form::pointer && type.element->form >= Form::pointer && depth < most_pointers_followed) {
      const Address target = memory_.allocate_named(type.element->size, name);
      make_up(target, *type.element, name, depth + 1);
      memory_.store(address, target.value(), pointer_size);
    } else if (type.form == Form::pointer && type.element->is_whole_number() && role_of(name) >= Role::repeats) {
      const Address target = memory_.allocate_named(type.element->size, name);
      store_unknown(memory_, target, type.element->size, name);
      memory_.store(address, target.value(), pointer_size);
    } else if (Function* constructor =
                   type.form == Form::record && !type.is_library ? default_constructor(type) : nullptr) {
      memory_.fill(address, type.size, {});
      play_call(memory_, *constructor, std::array{address.value()});
    } else {
      for (const Member& member : type.members) make_up(address + member.offset, *member.type, member.name, depth);
    }
  }

  Memory& memory_;
  Program& program_;
};

Entry try_entry(Unit& unit, Function& function) {
  Entry entry;
  Context context(unit);
  Memory memory(context, entry.state);
  const std::vector<Function*> callers = starts_of_program(unit.program);
  Function* main = unit.program.find("main");
  bool has_arrived = false;
  try {
    for (auto caller = callers.begin(); caller != callers.end() && !has_arrived; ++caller) {
      has_arrived = play_until(memory, **caller, function);
    }
    if (!has_arrived && main != nullptr) entry.why_not_from_main = "main ends without calling it";
  } catch (const Faulted& faulted) {
    entry.why_not_from_main = fmt::format("line {}: {}", faulted.fault.place.line, faulted.fault.cause);
  } catch (const Undecided& stuck) {
    entry.why_not_from_main = stuck.what();
  }
  if (has_arrived) {
    entry.callers = keep_only_innermost_frame(entry.state);
    run_prologue(memory);
  } else if (&function == main) {
    throw Undecided(entry.why_not_from_main);
  } else {
    drop_frames(entry.state);
    CallMaker(memory).call(function);
  }

  // A seed is the caller's business, even if this caller always gives the same one.
  const Body& body = *entry.state.frames[0].body;
  for (std::size_t index = 0; index < body.parameter_variables; ++index) {
    const Variable& parameter = body.variables[index];
    const Address address = Address::of(entry.state.variables[index]);
    if (parameter.type->is_whole_number() && role_of(parameter.name) == Role::seed &&
        memory.read(address, 1)[0].kind == Kind::number) {
      store_unknown(memory, address, parameter.type->size, parameter.name);
    }
  }
  return entry;
}

}  // namespace

std::vector<Function*> starts_of_program(Program& program) {
  std::vector<Function*> starts = program.initialisers();
  if (Function* main = program.defined_main()) starts.push_back(main);
  return starts;
}

void enter_start(Memory& memory, Function& start) {
  const std::array<Value, 2> no_command_line{Value::number(1), Opaque{Unknown::input}.value()};
  enter(memory, start, no_command_line);
}

Entry entry_of(Unit& unit, Function& function) {
  try {
    return until_right([&] { return try_entry(unit, function); });
  } catch (const Faulted& faulted) {
    throw Undecided(fmt::format("{}:{}: a call of '{}' could not be set up: {}", unit.source.name,
                                faulted.fault.place.line, function.name, faulted.fault.cause));
  }
}

State made_up_entry(Unit& unit, Function& function) {
  Context context(unit);
  State state;
  Memory memory(context, state);
  CallMaker(memory).call(function);
  return state;
}

State returned_to(const Callers& callers, State ended) {
  ended.frames = callers.frames;
  ended.registers = callers.registers;
  ended.locals = callers.locals;
  ended.variables = callers.variables;
  if (ended.frames.empty()) return ended;
  Frame& caller = ended.frames.back();
  ended.registers[caller.first_register + caller.instruction().result] = ended.result;
  ++caller.next;
  return ended;
}

std::optional<Entry> next_entry(Unit& unit, State state, const Function& function, std::uint64_t steps) {
  Context context(unit);
  Memory memory(context, state);
  Dice dice(0);
  state.drew_from_clock = {};
  if (play_quietly(memory, dice, {.steps = steps, .function = &function}) != Stop::arrival) return std::nullopt;
  Callers callers = keep_only_innermost_frame(state);
  run_prologue(memory);
  return Entry{std::move(state), std::move(callers)};
}

void store_unknown(Memory& memory, Address address, std::uint32_t size, const std::string& name) {
  if (size == 0) return;
  std::vector<std::string>& names = memory.context.unit.unknown_names;
  if (std::ranges::count(names, name) == 0) names.push_back(name);
  const Opaque unknown{Unknown::argument, static_cast<std::uint32_t>(std::ranges::find(names, name) - names.begin())};
  memory.store(address, size <= pointer_size ? fresh_seed(memory.context, unknown) : unknown.value(), size);
}

}  // namespace shuffleproof::c
