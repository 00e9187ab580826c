#include "languages/c/interpreter/call/missed_seedings.hpp"

#include <algorithm>

#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

// Runs the line of the owner that ends with this call. None if that needs more than the line itself gives.
std::optional<Seeding> run_seeding_alone(Unit& unit, State& state, Function& owner, std::uint32_t call) try {
  const Body& body = unit.program.body(owner);
  Context context(unit);
  Memory memory(context, state);
  enter(memory, owner, {});
  const Cell unknown{.kind = Kind::opaque, .ref = Opaque{Unknown::input}.ref()};
  std::ranges::fill(state.registers, Opaque{Unknown::input}.value());
  for (const Instruction& each : body.instructions) {
    if (each.opcode != Opcode::allocate) continue;
    const Address variable = memory.allocate(each.size, Storage::stack, body.sites[each.c]);
    memory.fill(variable, each.size, unknown);
    state.registers[each.result] = variable.value();
  }
  const auto is_used = [&](Operand result) {
    const auto reads_it = [&](const Instruction& each) { return std::ranges::count(each.operands(), result) > 0; };
    return std::ranges::any_of(body.instructions, reads_it);
  };
  // It starts behind the last statement that chose a way, or that called something for its effect alone.
  std::uint32_t& start = state.frames[0].next = call;
  for (; start > 0 && body.instructions[start - 1].place.line == body.instructions[call].place.line; --start) {
    const Instruction& before = body.instructions[start - 1];
    if (before.opcode == Opcode::load && before.a < 0) return std::nullopt;  // a global may have changed by now
    if ((before.jumps() && before.c != std::int64_t{start}) ||
        (before.opcode == Opcode::call && !is_used(before.result)))
      break;
  }
  std::vector<bool> pauses(body.instructions.size());
  pauses[call + 1] = true;
  if (run(memory, {.steps = limits::c_trial_steps, .pauses = &pauses}) != Stop::pause || context.seedings.empty())
    return std::nullopt;
  return context.seedings.back();
} catch (const Faulted&) {
  return std::nullopt;
} catch (const Undecided&) {
  return std::nullopt;
}

}  // namespace

Way with_missed_seedings(Unit& unit, CallGraph& graph, Function& function, Way stopped) {
  Program& program = unit.program;
  if (stopped.callers || !graph.is_called_by_program(function)) return stopped;
  const std::vector<const Instruction*> sites = graph.seedings_outside(function, GeneratorKind::hidden);
  for (Function* owner : sites.empty() ? std::vector<Function*>{} : program.users_functions()) {
    if (!graph.reach(*owner).seeds[static_cast<std::size_t>(GeneratorKind::hidden)]) continue;
    const Body& body = program.body(*owner);
    for (std::uint32_t index = 0; index < body.instructions.size(); ++index) {
      const Instruction* site = &body.instructions[index];
      const CallTest is_site = [&](const Instruction& each, const Function*) { return &each == site; };
      const auto has_run = [&](const Seeding& done) { return &done.frames.back().instruction() == site; };
      if (std::ranges::count(sites, site) == 0 || std::ranges::any_of(stopped.seedings, has_run) ||
          !graph.may_call_in_order(starts_of_program(program), {is_site, is_call_of(function)}))
        continue;
      State state;
      const std::optional<Seeding> seeding = until_guesses_hold([&] {
        state = {.hidden_generators = stopped.state.hidden_generators};
        return run_seeding_alone(unit, state, *owner, index);
      });
      if (seeding && graph.surely_seeds_before({site}, function)) {
        stopped.state.hidden_generators = state.hidden_generators;
        stopped.seedings.push_back(*seeding);
      } else if (!seeding || !seeding->seed.varies()) {
        stopped.state.hidden_generators = {};
        return stopped;
      }
    }
  }
  return stopped;
}

}  // namespace shuffleproof::c
