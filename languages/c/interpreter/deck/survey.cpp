#include "languages/c/interpreter/deck/survey.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

[[noreturn]] void ask_for_deck(const Unit& unit, const Plan& plan, const Finding& finding) {
  std::string names;
  for (const std::size_t index : finding.best)
    names += fmt::format("{}'{}'", names.empty() ? "" : ", ", plan.setting.sequences[index].name);
  throw InputError(placed(
      unit, plan, fmt::format("'{}' changes {}; say which is the deck with --deck NAME", plan.function->name, names)));
}

// A function that does more than shuffle may go on to rig its deck.
void heed_sequel(Unit& unit, Plan& plan) {
  const Shuffler to_pause = [&](Memory& memory, Dice& dice) {
    const bool has_paused = play_quietly(memory, dice, plan.setting.until(limits::c_setup_steps)) == Stop::pause;
    return has_paused ? std::optional(plan.cards()) : std::nullopt;
  };
  const Sequel sequel = watch_sequel(unit, plan.setting.state, to_pause, nullptr);
  if (can_take_in(plan, sequel)) {
    take_in(plan, sequel);
  } else if (sequel.treatment >= Treatment::rigs) {
    plan.doubt = doubt_about(unit, plan, sequel);
  }
}

void add_remarks(Plan& plan, const Finding& finding, const Entry& entry, const Reach& reach) {
  const Sequence& deck = plan.cards();
  for (std::size_t index = 0; index < plan.overwritten.size(); ++index) {
    if (!plan.overwritten[index]) continue;
    plan.assumes.insert(fmt::format("the field '{}', which is set anew in every card, is no part of the card",
                                    deck.fields()[index].name));
  }
  if (!entry.why_not_from_main.empty()) {
    plan.warnings.insert(
        fmt::format("the call was made up, as main could not be followed up to one ({})", entry.why_not_from_main));
  }
  if (!plan.source && entry.is_made_up() && finding.staged.was_sized[plan.deck] && deck.is_contiguous() &&
      deck.path.root == Path::Root::parameter && !plan.has_made_up_cards) {
    plan.assumes.insert(fmt::format("the deck '{}' holds zeros when the function is called", deck.name));
  }
  if (reach.sorts_with_qsort) plan.assumes.insert("the library's qsort is a merge sort, as in glibc");
}

Plan plan_from(Unit& unit, CallGraph& calls, DeckFinder& finder, const Finding& finding) {
  Plan plan{&finder.function(), finding.staged.setting, finder.entry().callers, finding.best[0]};
  if (finding.best.size() > 1 && finding.likeness.has_changed) ask_for_deck(unit, plan, finding);
  plan.has_moved_cards = finding.likeness.has_changed;
  plan.has_shuffled = finding.is_shuffled;
  plan.is_one_step = std::ranges::all_of(finding.trial.plays, [&](const Play& play) {
    return play.has_ended && play.draws <= 2 && play.draws + 1 < plan.cards().length;
  });
  plan.has_made_up_cards = finding.staged.has_made_up_cards;
  find_source(unit, plan, finding.trial);
  if (!plan.source && finding.staging.holder) {
    // A function that fills its deck is better given zeros, which it cannot take for cards.
    Staging without_cards = finding.staging;
    without_cards.holder.reset();
    const std::optional<Finding> other =
        finder.find_with(without_cards, plan.setting.pauses.empty() ? Scope::call : Scope::inside);
    if (other && other->likeness >= finding.likeness && other->is_shuffled >= finding.is_shuffled)
      return plan_from(unit, calls, finder, *other);
  }
  check_deck(unit, plan, finding);
  settle_size(unit, calls, plan, finding);
  const Sequence& deck = plan.cards();
  plan.leaves_card_out = plan.has_shuffled && (plan.size.doubt || plan.size.own > deck.length ||
                                               !finding.trial.has_changed(plan.deck, deck.first + deck.length - 1));
  if (!plan.setting.pauses.empty() && plan.has_moved_cards) heed_sequel(unit, plan);
  add_remarks(plan, finding, finder.entry(), calls.reach(*plan.function));
  return plan;
}

}  // namespace

// Code that looks at its cards has a state for each of their orders.
bool can_take_in(const Plan& plan, const Sequel& sequel) {
  return sequel.treatment == Treatment::rigs && plan.cards().length <= limits::c_rigged_cards;
}

void take_in(Plan& plan, const Sequel& sequel) {
  const std::vector<bool> is_unfinished = leading_to(plan.setting.body(), sequel.movers);
  for (std::size_t index = 0; index < is_unfinished.size(); ++index) {
    if (is_unfinished[index]) plan.setting.pauses[index] = false;
  }
  plan.warnings.insert(fmt::format(
      "line {} moves cards by their values before any is shown, so it counts as part of the shuffle", sequel.line));
}

std::optional<Plan> survey(Unit& unit, CallGraph& calls, Function& function) {
  try {
    DeckFinder finder(unit, calls, function);
    const std::optional<Finding> found = finder.find();
    return found ? std::optional(plan_from(unit, calls, finder, *found)) : std::nullopt;
  } catch (const Faulted& faulted) {
    throw Undecided(fmt::format("{}:{}: a call of '{}' could not be set up: {}", unit.source.name, function.line,
                                function.name, faulted.fault.cause));
  }
}

}  // namespace shuffleproof::c
