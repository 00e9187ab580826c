// Settles how many cards a deck has, and on what other numbers of them the function can be called.
#include <fmt/core.h>

#include <algorithm>

#include "languages/c/interpreter/deck/bare_size.hpp"
#include "languages/c/interpreter/deck/survey.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

// A count that the function never reads does not set the length of the deck.
bool reads_count(Unit& unit, const Plan& plan, const Sequence& sequence) {
  Setting setting = plan.setting;
  Context context(unit);
  Memory memory(context, setting.state);
  for (const Neighbour& count : sequence.counts) {
    if (count.is_parameter() && sequence.holder == Holder::pointer) return true;
    if (const std::optional<Address> address = locate(memory, count.path))
      store_unknown(memory, *address, count.type->size, count.name);
  }
  return play_once(unit, setting, 1).obstacle.has_value();
}

// How many cards the function moves, if it pays no heed to the length that its deck carries: it faults on a small deck,
// and leaves most of a large one alone.
std::optional<std::uint32_t> fixed_reach(Unit& unit, const Plan& plan) {
  constexpr std::uint32_t small = 2;
  constexpr std::uint32_t likely_most = 110;
  const std::uint32_t large = std::min<std::uint32_t>(3 * std::max(plan.cards().length, likely_most), limits::cards);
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

}  // namespace

void settle_size(Unit& unit, CallGraph& calls, Plan& plan, const Finding& finding) {
  const std::size_t sized = plan.source.value_or(plan.deck);
  Sequence& deck = plan.setting.sequences[plan.deck];
  const Sequence& given = plan.sized();
  if (deck.length != given.length) {
    if (3 * deck.length < given.length && finding.likeness.is_mostly_different &&
        std::ranges::all_of(finding.trial.plays, &Play::has_ended)) {
      give_up(unit, plan,
              fmt::format("'{}' puts only {} of the {} cards of '{}' into '{}', so it is a deal and no shuffle",
                          plan.function->name, deck.length, given.length, given.name, deck.name));
    }
    deck.length = given.length;
  }
  if (deck.length > limits::cards)
    give_up(unit, plan, fmt::format("'{}' has more than {} cards", deck.name, limits::cards));
  if (finding.is_guessed(sized)) {
    plan.size = size_of_bare_deck(unit, calls, plan);
    return;
  }
  mind_the_edges(unit, plan, finding.trial);
  const bool carries_length = ((!given.is_contiguous() && !given.is_flattened) || given.end || given.is_text) &&
                              finding.trial.before[sized].size() > 1 && given.path.root != Path::Root::local &&
                              !plan.is_main();
  const bool is_counted = carries_length || (!given.counts.empty() && reads_count(unit, plan, given));
  const bool was_sized = finding.staged.was_sized[sized];
  Size& size = plan.size;
  if (!is_counted && !(was_sized && given.holder == Holder::pointer && given.capacity == 0))
    size.rule = SizeRule::fixed;
  if (!was_sized || size.rule == SizeRule::fixed) size.own = deck.length;
  // To pay no heed to a count that is passed is a fault, but a container may well be meant to have one size.
  if (size.rule == SizeRule::fixed || !plan.source || !carries_length ||
      std::ranges::any_of(given.counts, &Neighbour::is_parameter))
    return;
  const std::optional<std::uint32_t> reach = fixed_reach(unit, plan);
  if (reach && size.own) size.rule = SizeRule::fixed;
  if (!size.own) size.least = reach.value_or(0);
}

}  // namespace shuffleproof::c
