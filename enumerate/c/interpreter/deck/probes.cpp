#include "enumerate/c/interpreter/deck/probes.hpp"

#include <algorithm>
#include <set>

#include "enumerate/c/interpreter/deck/finding.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

struct Aftermath {
  std::vector<Print> shuffled;  // when the callee has returned
  std::vector<Print> at_end;
  bool has_printed = false;  // in between
};

std::optional<Aftermath> play_past(Unit& unit, const Plan& caller, const Function& callee, int seed) {
  const Sequence& deck = caller.setting.sequences[caller.deck];
  Context context(unit);
  State state = caller.setting.state;
  Memory memory(context, state);
  Dice dice(seed);
  const std::uint64_t steps = trial_steps(deck.length);
  const std::vector<bool> anywhere(caller.setting.body().instructions.size(), true);
  try {
    detach_root(memory, deck.path);
    if (play(memory, dice, {.steps = steps, .function = &callee}) != Stop::arrival ||
        play(memory, dice, {.steps = steps, .pauses = &anywhere}) != Stop::pause)
      return std::nullopt;
    Aftermath aftermath{cards_in(row_of(memory, deck), deck)};
    const std::uint64_t outputs = context.outputs;
    if (aftermath.shuffled.empty() || play(memory, dice, {.steps = steps}) != Stop::end) return std::nullopt;
    aftermath.at_end = cards_in(row_of(memory, deck), deck);
    aftermath.has_printed = context.outputs != outputs;
    return aftermath;
  } catch (const Faulted&) {
    return std::nullopt;
  } catch (const Undecided&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<std::uint32_t> fixed_reach(Unit& unit, const Plan& plan) {
  constexpr std::uint32_t small = 2;
  constexpr std::uint32_t likely_most = 110;
  const std::uint32_t large =
      std::min<std::uint32_t>(3 * std::max(plan.setting.sequences[plan.deck].length, likely_most), limits::cards);
  try {
    const Setting few = setting_for(unit, plan, small).setting;
    for (int seed = 1; seed <= plays_per_trial; ++seed) {
      const Play play = play_once(unit, few, seed);
      if (play.has_ended || play.obstacle) return std::nullopt;
    }
    const Trial trial = try_out(unit, setting_for(unit, plan, large).setting, plays_per_trial);
    if (!std::ranges::all_of(trial.plays, &Play::has_ended)) return std::nullopt;
    std::uint32_t reach = large;
    while (reach > 0 && !trial.has_changed(plan.deck, reach - 1)) --reach;
    if (reach > small && reach <= large / 3 + 1) return reach;
  } catch (const Faulted&) {
    // Decks of these sizes cannot be laid out,
  } catch (const Undecided&) {
    // or have no room.
  }
  return std::nullopt;
}

Sequel sequel_of(Unit& unit, const Plan& caller, const Function& callee) {
  bool has_changed = false;
  bool only_reorders = true;
  std::set<std::vector<Print>> ends;
  for (int seed = 1; seed <= plays_per_trial; ++seed) {
    const std::optional<Aftermath> after = until_right([&] { return play_past(unit, caller, callee, seed); });
    if (!after) continue;
    has_changed |= after->at_end != after->shuffled;
    only_reorders &= !after->has_printed && is_reordering(after->at_end, after->shuffled);
    ends.insert(after->at_end);
  }
  if (!has_changed) return Sequel::nothing;
  return only_reorders && ends.size() > 1 ? Sequel::shuffles_on : Sequel::uses_deck;
}

}  // namespace shuffleproof::c
