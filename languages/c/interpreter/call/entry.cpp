#include "languages/c/interpreter/call/entry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "languages/c/interpreter/deck/variables.hpp"
#include "languages/c/interpreter/library/models.hpp"
#include "languages/c/interpreter/run/arithmetic.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

// The callers' variables stay in memory, as the deck may be one of them.
Callers keep_only_innermost_frame(State& state) {
  Frame frame = state.frames.back();
  state.frames.pop_back();
  const auto own_registers = state.registers.begin() + frame.first_register;
  Callers callers{state.frames, {state.registers.begin(), own_registers}, state.locals};
  state.registers.erase(state.registers.begin(), own_registers);
  frame.first_register = frame.first_local = 0;
  state.frames = {frame};
  state.locals.clear();
  state.variables.assign(frame.body->variables.size(), {});
  state.result_address = {};
  return callers;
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

// The command line is input: its words are not known, and neither is their number.
void enter_start(Memory& memory, Function& start) {
  constexpr std::uint32_t words = 8;
  const Address list = memory.allocate_named(words * pointer_size, "argv", pointer_size);
  const Address word = memory.allocate_made_up(1, "the command line");
  store_unknown(memory, word, 1, "the command line");
  for (std::uint32_t index = 0; index < words; ++index)
    memory.store(list + index * pointer_size, word.value(), pointer_size);
  const Value count = input_named(memory, "the number of arguments");
  enter(memory, start, std::array{count, list.value()});
  if (count.kind == Kind::number && count.bits > words) memory.give_up("so long a command line is not modelled");
}

Stop run_in_time(Memory& memory, const Function* goal) {
  const Stop stop = run_before_shuffle(memory, {.steps = limits::c_setup_steps, .function = goal});
  if (stop == Stop::step_limit) memory.give_up(fmt::format("this runs for more than {} steps", limits::c_setup_steps));
  return stop;
}

class CallMaker {
 public:
  explicit CallMaker(Memory& memory) : memory_(memory), program_(memory.context.unit.program) {}

  std::string skipped_constructor;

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

  // If the constructor cannot be followed, as when it needs another file, the object stays unknown.
  void construct(Function& constructor, Address object, const Type& type) {
    State& state = memory_.state;
    State before = state;
    state.frames.clear();
    // Every string is constructed, and its spare room must not pass for a value that is not known.
    for (const Field& field : fields_of(type)) {
      if (field.type->form == Form::string) memory_.fill(object + field.offset, field.size, {});
    }
    try {
      enter(memory_, constructor, std::array{object.value()});
      run_in_time(memory_, nullptr);
      state.frames = std::move(before.frames);
      state.variables = std::move(before.variables);
    } catch (const Undecided&) {
      state = std::move(before);
      skipped_constructor = constructor.name;
    }
  }

  void make_up(Address address, const Type& type, const std::string& name, int depth) {
    constexpr int most_pointers_followed = 2;
    if (type.form == Form::generator) return construct_generator(memory_, address);
    store_unknown(memory_, address, type.size, name);
    if (type.form == Form::pointer && type.element->form >= Form::pointer && links_of(*type.element).empty() &&
        depth < most_pointers_followed) {
      const Address target = memory_.allocate_made_up(type.element->size, name);
      make_up(target, *type.element, name, depth + 1);
      return memory_.store(address, target.value(), pointer_size);
    }
    for (const Member& member : type.members)
      make_up(address + member.offset, *member.type, member_name(name, type, member), depth);
    Function* constructor = type.form == Form::record && !type.is_library ? default_constructor(type) : nullptr;
    if (constructor != nullptr && constructor != memory_.state.frames[0].function)
      construct(*constructor, address, type);
  }

  Memory& memory_;
  Program& program_;
};

}  // namespace

Way follow_program(Unit& unit, CallGraph& graph, Function& function, const Inputs& inputs) {
  return until_guesses_hold([&] {
    Way way{{.inputs = std::make_shared<const Inputs>(inputs)}};
    Context context(unit);
    Memory memory(context, way.state);
    try {
      for (Function* start : starts_of_program(unit.program)) {
        if (start->name == "main" && start != &function && !graph.reaches(*start, function)) break;
        enter_start(memory, *start);
        if (start != &function && run_in_time(memory, &function) != Stop::arrival) continue;
        way.callers = keep_only_innermost_frame(way.state);
        run_prologue(memory);
        break;
      }
      if (!way.callers) memory.give_up(fmt::format("the program ends without calling '{}'", function.name));
    } catch (const Faulted& faulted) {
      if (context.made_up_values.empty() || !inputs.empty()) way.fault = faulted.fault;
      way.callers.reset();
      way.obstacle = std::make_exception_ptr(Undecided(memory.problem("on made-up input, " + faulted.fault.cause, "")));
    } catch (const Undecided&) {
      way.callers.reset();
      way.obstacle = std::current_exception();
    }
    way.steps = context.steps;
    way.rests_on_input = !context.made_up_values.empty();
    way.seedings = std::move(context.seedings);
    return way;
  });
}

Way make_up_call(Unit& unit, Function& function, Way stopped) {
  stopped.callers.reset();
  stopped.state.frames.clear();
  stopped.state.registers.clear();
  stopped.state.locals.clear();
  stopped.state.draw.reset();
  return until_guesses_hold([&] {
    Way way = stopped;
    Context context(unit);
    context.seedings = way.seedings;
    Memory memory(context, way.state);
    CallMaker maker(memory);
    maker.call(function);
    way.skipped_constructor = maker.skipped_constructor;
    way.seedings = std::move(context.seedings);
    return way;
  });
}

Stop run_before_shuffle(Memory& memory, const Until& until) try {
  const std::uint64_t last_step = memory.context.steps + until.steps;
  Until rest = until;
  for (TrialDraws draws(0);; rest.steps = last_step - std::min(last_step, memory.context.steps)) {
    if (const Stop stop = run(memory, rest); stop != Stop::draw) return stop;
    Value value = input_named(memory, fmt::format("the draw at {}:{}", memory.place().line, memory.place().column));
    if (value.kind == Kind::number)
      value.bits = drawn_value(memory, draws.next(memory.state.draw.value_or(Draw{}))).bits;
    finish_call(memory.state, value);
  }
} catch (const Faulted& faulted) {
  // A loop that reads until the end of its input has run past the end of its array.
  const auto is_repeated = [](const auto& reads) { return reads.second > 1; };
  if (input_named(memory, length_of_input).kind == Kind::number ||
      !memory.context.made_up_values.contains(memory.context.unit.number_of(length_of_input)) ||
      std::ranges::none_of(memory.state.reads_at, is_repeated))
    throw;
  throw ValueNeeded(memory.problem("on made-up input, " + faulted.fault.cause, ""), length_of_input);
}

bool run_to_next_call(Memory& memory, const Callers& callers, const Function& function, TrialDraws& draws) {
  State& state = memory.state;
  if (callers.frames.empty()) return false;
  state.frames = callers.frames;
  state.registers = callers.registers;
  state.locals = callers.locals;
  state.variables.clear();
  finish_call(state, state.result);
  if (run_through_draws(memory, draws, {.steps = limits::c_trial_steps, .function = &function}) != Stop::arrival)
    return false;
  keep_only_innermost_frame(state);
  run_prologue(memory);
  return true;
}

void store_unknown(Memory& memory, Address address, std::uint32_t size, const std::string& name) {
  memory.fill(address, size,
              {.kind = Kind::opaque, .ref = Opaque{Unknown::given, memory.context.unit.number_of(name)}.ref()});
}

}  // namespace shuffleproof::c
