#include "enumerate/c/interpreter/deck/callers.hpp"

namespace shuffleproof::c {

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

}  // namespace shuffleproof::c
