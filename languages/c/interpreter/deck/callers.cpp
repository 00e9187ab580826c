#include "languages/c/interpreter/deck/callers.hpp"

#include <algorithm>

#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

struct Cells {
  Address address;
  std::uint32_t size = 0;
};

// A count that is a parameter has one only if the caller passes it just as it is.
std::optional<Cells> variable_of_count(Unit& unit, const Plan& plan, const Callers& callers) {
  const Sequence& deck = plan.sized();
  if (deck.counts.empty() || callers.frames.empty()) return std::nullopt;
  if (!deck.counts[0].is_parameter()) {
    Context context(unit);
    State state = plan.setting.state;
    Memory memory(context, state);
    const std::optional<Address> address = locate(memory, deck.counts[0].path);
    return address ? std::optional(Cells{*address, deck.counts[0].type->size}) : std::nullopt;
  }
  const Frame& caller = callers.frames.back();
  const auto value_of = [&](Operand operand) {
    return operand < 0 ? caller.body->constants[~operand] : callers.registers[caller.first_register + operand];
  };
  const std::vector<Instruction>& instructions = caller.body->instructions;
  for (const Operand argument : caller.instruction().arguments) {
    if (argument < 0 || value_of(argument).kind != Kind::number || value_of(argument).bits != deck.length) continue;
    auto source = std::ranges::find(instructions, argument, &Instruction::result);
    // It may be given another width on the way.
    if (source != instructions.end() && source->opcode == Opcode::compute && source->operation.is_unary())
      source = std::ranges::find(instructions, source->a, &Instruction::result);
    if (source != instructions.end() && source->opcode == Opcode::load && value_of(source->a).kind == Kind::pointer)
      return Cells{Address::of(value_of(source->a)), static_cast<std::uint32_t>(source->size)};
  }
  return std::nullopt;
}

}  // namespace

bool seeds_with_constant(Unit& unit, const Plan& caller, const Function& callee) {
  return until_right([&] {
    Context context(unit);
    context.is_in_shuffle = true;
    context.constant_seeds.phase = ConstantSeeds::Phase::recorded;
    State state = caller.setting.state;
    Memory memory(context, state);
    Dice dice(1);
    play_quietly(memory, dice, {.steps = trial_steps(caller.cards().length), .function = &callee});
    return !context.constant_seeds.seen.empty();
  });
}

Sequel sequel_within(Unit& unit, const Plan& caller, const Function& callee) {
  const std::vector<bool> anywhere(caller.setting.body().instructions.size(), true);
  const Shuffler past_callee = [&](Memory& memory, Dice& dice) {
    const std::uint64_t steps = trial_steps(caller.cards().length);
    detach_root(memory, caller.cards().path);
    const bool has_returned = play_quietly(memory, dice, {.steps = steps, .function = &callee}) == Stop::arrival &&
                              play_quietly(memory, dice, {.steps = steps, .pauses = &anywhere}) == Stop::pause;
    return has_returned ? std::optional(caller.cards()) : std::nullopt;
  };
  return watch_sequel(unit, caller.setting.state, past_callee, nullptr);
}

Sequel sequel_after(Unit& unit, const Plan& plan, const Callers& callers) {
  const Shuffler whole_call = [&](Memory& memory, Dice& dice) -> std::optional<Sequence> {
    Sequence deck = plan.cards();
    detach_root(memory, deck.path);
    if (play_quietly(memory, dice, {.steps = trial_steps(deck.length)}) != Stop::end) return std::nullopt;
    keep_result(memory, plan.setting.body());
    deck.path.anchor = Address::of(root_of(memory.state, deck.path));
    memory.state = returned_to(callers, std::move(memory.state));
    return deck;
  };
  return watch_sequel(unit, plan.setting.state, whole_call, plan.function);
}

bool is_read_after(Unit& unit, const Plan& plan, const Callers& callers, Address card) {
  return until_right([&] {
    Context context(unit);
    State state = plan.setting.state;
    Memory memory(context, state);
    Dice dice(1);
    if (play_quietly(memory, dice, {.steps = trial_steps(plan.cards().length)}) != Stop::end) return true;
    state = returned_to(callers, std::move(state));
    const std::uint32_t size = plan.sized().card->size;
    if (memory.room_at(card) < size) return false;
    context.guesses = {Keep::nothing};
    memory.fill(card, size, {.kind = Kind::opaque, .ref = Opaque{Unknown::dead}.ref()});
    try {
      play_quietly(memory, dice, {.steps = limits::c_sequel_steps, .function = plan.function});
    } catch (const WrongGuess&) {
      if (context.guesses[0] == Keep::nothing) throw;
      return true;
    }
    return false;
  });
}

bool has_count_shrunk(Unit& unit, const Plan& plan, const Callers& callers) {
  const std::optional<Cells> count = variable_of_count(unit, plan, callers);
  return count && until_right([&] {
           Context context(unit);
           State state;
           Memory memory(context, state);
           for (Function* start : starts_of_program(unit.program)) {
             enter_start(memory, *start);
             Dice dice(0);
             std::optional<Stop> stop = Stop::tired;
             while (stop == Stop::tired && context.steps < limits::c_trial_steps) {
               stop = play_quietly(memory, dice, {.steps = 1, .function = plan.function});
               const bool exists =
                   count->address.object >= first_global || count->address.object < state.objects.size();
               if (!exists || memory.room_at(count->address) < count->size) continue;
               const Value held = memory.load(count->address, count->size);
               if (held.kind == Kind::number && held.bits > plan.sized().length && held.bits <= limits::cards)
                 return true;
             }
             if (stop != Stop::end) break;
           }
           return false;
         });
}

std::optional<std::uint32_t> short_count_in_text(Unit& unit, CallGraph& calls, const Plan& plan) {
  const Sequence& deck = plan.sized();
  if (deck.counts.empty() || deck.counts[0].excess != 0 || deck.card->form == Form::character) return std::nullopt;
  for (Function* caller : unit.program.users_functions()) {
    if (!calls.reaches(*caller, *plan.function)) continue;
    const Body& body = unit.program.body(*caller);
    for (const Sequence& array : sequences_of(unit.program, *caller, calls.reach(*caller).globals)) {
      const auto is_short = [&](Operand count) {
        return count < 0 && body.constants[~count].kind == Kind::number &&
               body.constants[~count].bits + 1 == array.capacity;
      };
      const auto passes_it = [&](const Instruction& call) {
        return call.opcode == Opcode::call && calls.callee_of(body, call) == plan.function &&
               std::ranges::any_of(call.arguments, is_short);
      };
      if (array.card == deck.card && is_pack_size(array.capacity) && std::ranges::any_of(body.instructions, passes_it))
        return array.capacity - 1;
    }
  }
  return std::nullopt;
}

}  // namespace shuffleproof::c
