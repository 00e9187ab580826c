// On the way to the call, a statement that reads input or needs something else that is unknown is skipped. Whatever it
// may have changed becomes unknown, and so stands in the way only of a path that needs it.
#include <algorithm>

#include "languages/scripted/code/limits.hpp"
#include "languages/scripted/run/interpreter.hpp"

namespace shuffleproof::scripted {
namespace {

// The names that some code uses, with all that it may call. Anything of the same name is taken to be meant.
struct Effects {
  std::set<Symbol> assigned;
  std::set<Symbol> assigned_fields;
  std::set<Symbol> exposed;  // which, if they hold a list, may change it
  std::set<Symbol> called;
  Place seed;

  // The locals of a function that is called are gone when it returns.
  void add(const Program& program, Address begin, Address end, const Function* callee) {
    for (Address at = begin; at < end; ++at) {
      const Instruction& instruction = program.code[at];
      const Symbol name = instruction.name;
      const bool is_own = callee != nullptr && instruction.b == 0;
      const Op op = instruction.op;
      const bool is_load = op == Op::load || op == Op::load_global;
      const bool is_member = op == Op::get_field || op == Op::load_member;
      if (op == Op::store && !is_own) assigned.insert(name);
      const bool is_new_object = callee != nullptr && callee->is_constructor;
      if ((op == Op::set_field || op == Op::store_member) && !is_new_object) assigned_fields.insert(name);
      const Instruction& next = program.code[at + 1];
      const bool is_only_read = next.op == Op::iterate || next.op == Op::get_field;
      if (((is_load && !is_own) || (is_member && !is_new_object)) && !is_only_read) exposed.insert(name);
      if (is_load || is_member || op == Op::invoke || op == Op::invoke_on) called.insert(name);
      const std::string& text = program.text_of(name);
      if ((text == "seed" || text == "setSeed()" || text == "seedrandom") &&
          (is_load ? instruction.is_callee : op == Op::invoke && instruction.a != 0))
        seed = instruction.place;
    }
  }
};

}  // namespace

void Interpreter::forget_effects(Address begin, Address end) {
  Effects effects;
  effects.add(program, begin, end, nullptr);
  std::vector<bool> is_added(program.functions.size());
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (std::size_t id = 0; id < is_added.size(); ++id) {
      const Function& function = program.functions[id];
      const Symbol name = function.is_constructor ? function.owner : function.name;
      if (is_added[id] || function.is_library() || name == names::none || !effects.called.contains(name)) continue;
      effects.add(program, function.begin, function.end - 1, &function);
      steps += function.end - function.begin;
      has_grown = is_added[id] = true;
    }
    steps += is_added.size() / 8;
  }
  if (effects.seed.line != 0) world.skipped_seed = effects.seed;

  const auto forget = [&](Value& value, Symbol name, bool is_assigned) {
    const Value unknown = Value::unknown(Origin::skipped, name);
    if (has_shape(value, Shape::list) && effects.exposed.contains(name)) fill_unknown(value, unknown);
    if (is_assigned) value = unknown;
  };
  for (Value scope = Value::object(frame().scope); scope.is(Kind::object); scope = at(scope).parent) {
    const std::vector<Symbol>& variables = program.layouts[at(scope).site].names;
    for (std::size_t slot = 0; slot < variables.size(); ++slot) {
      forget(at(scope).items[slot], variables[slot],
             variables[slot] != names::none && effects.assigned.contains(variables[slot]));
    }
  }
  steps += world.used / 4;
  for (ObjectId id = world.library_objects; id < world.used; ++id) {
    for (Field& field : world.objects[id].fields)
      forget(field.value, field.name, effects.assigned_fields.contains(field.name));
  }
  // A field that was never set may have been by now.
  const std::vector<Value>& variables = world.objects[frame().scope].items;
  const Function& function = program.functions[frame().function];
  const std::size_t self = program.layouts[function.layout].self.value_or(0);
  if (function.owner == names::none && !function.is_constructor) return;
  if (self >= variables.size() || !variables[self].is(Kind::object) || program.dialect == Dialect::java) return;
  for (const Symbol name : effects.assigned_fields) {
    if (at(variables[self]).field(name) == nullptr)
      at(variables[self]).fields.push_back({.name = name, .value = Value::unknown(Origin::skipped, name)});
  }
}

// Goes on after the statement in which the run stands. A loop is skipped as a whole, with any calls in it.
bool Interpreter::skip_statement(std::size_t depth, bool is_too_long) {
  const auto is_in_loop = [&](const Frame& each) { return program.code[each.next - 1].is_in_loop; };
  const auto first = world.frames.begin() + static_cast<std::ptrdiff_t>(std::min(depth, world.frames.size()));
  const auto looping = std::find_if(first, world.frames.end(), is_in_loop);
  std::size_t kept = looping != world.frames.end() ? looping - world.frames.begin() + 1
                     : is_too_long                 ? depth + 1
                                                   : world.frames.size();
  for (kept = std::min(kept, world.frames.size()); kept > depth; --kept) {
    const Frame stuck = world.frames[kept - 1];
    const Function& function = program.functions[stuck.function];
    // A statement is listed after those inside it.
    const auto statement = std::ranges::find_if(
        function.statements, [&](const Statement& each) { return each.begin < stuck.next && stuck.next <= each.end; });
    if (statement == function.statements.end() || function.is_generator) continue;
    world.frames.resize(kept);
    world.stack.resize(stuck.base);
    world.has_skipped = true;
    world.wait.reset();
    statement_deadline_ = std::min(steps + limits::script_statement_steps, last_step_);
    while (world.objects[frame().scope].site != statement->layout) frame().scope = scope_outwards(1);

    // If it may return a value, the rest of the function is in doubt too.
    bool returns_value = false;
    for (Address at = statement->begin; at < statement->end; ++at) {
      const Instruction& instruction = program.code[at];
      returns_value |=
          instruction.op == Op::return_value && instruction.a != 0 && instruction.b == static_cast<int>(stuck.function);
    }
    forget_effects(statement->begin, returns_value ? function.end - 1 : statement->end);
    frame().next = statement->end + 1;
    if (returns_value) leave(Value::unknown(Origin::skipped, function.name));
    return true;
  }
  return false;
}

}  // namespace shuffleproof::scripted
