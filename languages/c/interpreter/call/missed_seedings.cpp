#include "languages/c/interpreter/call/missed_seedings.hpp"

#include <algorithm>
#include <set>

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
  Way way = stopped;
  std::set<const Function*> owners;
  bool has_poor_seed = false;
  for (const CallSite& site : graph.seedings_outside(function, GeneratorKind::hidden)) {
    const auto has_run = [&](const Seeding& done) { return &done.frames.back().instruction() == site.call(); };
    if (std::ranges::any_of(stopped.seedings, has_run) ||
        !graph.may_call_in_order(starts_of_program(program), {is_call_at(site.call()), is_call_of(function)}))
      continue;
    State state;
    const std::optional<Seeding> seeding = until_guesses_hold([&] {
      state = {.hidden_generators = way.state.hidden_generators};
      return run_seeding_alone(unit, state, *site.owner, site.index);
    });
    const bool is_sure = seeding && graph.surely_seeds_before({site.call()}, function);
    const bool is_poor = !seeding || !seeding->seed.varies();
    has_poor_seed |= is_poor;
    owners.insert(site.owner);
    // Only within one function does the text show which seed comes last.
    if ((is_poor && !is_sure) || (has_poor_seed && owners.size() > 1)) {
      stopped.state.hidden_generators = {};
      return stopped;
    }
    if (!is_sure) continue;
    way.state.hidden_generators = state.hidden_generators;
    way.seedings.push_back(*seeding);
  }
  return way;
}

std::optional<Seed> seed_given_at(Unit& unit, const CallSite& site) {
  const std::optional<Seeding> seeding = until_guesses_hold([&] {
    State state;
    return run_seeding_alone(unit, state, *site.owner, site.index);
  });
  return seeding ? std::optional(seeding->seed) : std::nullopt;
}

}  // namespace shuffleproof::c
