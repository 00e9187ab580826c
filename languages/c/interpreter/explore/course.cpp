#include "languages/c/interpreter/explore/course.hpp"

#include <algorithm>

#include "support/errors.hpp"

namespace shuffleproof::c {
namespace {

std::vector<std::size_t> order_of(const std::vector<Print>& cards, std::vector<Print> before) {
  if (!is_reordering(cards, before)) std::ranges::sort(before = cards);
  std::vector<std::size_t> order;
  if (count_different(cards) < cards.size()) return order;
  for (const Print& card : cards) order.push_back(std::ranges::find(before, card) - before.begin());
  return order;
}

// `course` comes with its entry, and the seeds before it.
Course follow(Unit& unit, const Plan& plan, const Setting& setting, Course course, Dice dice, int patience) {
  const Sequence& deck = setting.sequences[plan.deck];
  Context context(unit);
  context.is_in_shuffle = !plan.is_main();
  context.constant_seeds = course.seeds;
  State state = course.entry;
  Memory memory(context, state);
  const std::uint64_t steps = patience * trial_steps(deck.length);
  bool is_shuffled = false;
  try {
    detach_roots(memory, setting.sequences);
    const std::vector<Print> before = plan.source == plan.deck ? prints_of(memory, deck) : std::vector<Print>{};
    Stop stop = Stop::draw;
    while (context.steps < steps && (stop = run(memory, setting.until(steps - context.steps))) == Stop::draw) {
      course.draws.push_back(state.draw.value_or(Draw{}).values().count);
      answer_draw(memory, dice.roll(state.draw.value_or(Draw{})));
    }
    is_shuffled = stop == Stop::end || stop == Stop::pause;
    if (!is_shuffled) course.ending = Ending::ran_on;
    keep_result(memory, setting.body());
    course.order = order_of(prints_of(memory, deck), before);
    if (is_shuffled && !plan.is_main() && play(memory, dice, {.steps = steps}) == Stop::end) course.after = state;
  } catch (const Faulted& faulted) {
    if (!is_shuffled) course.ending = Ending::faulted;
    course.fault = faulted.fault;
  } catch (const Undecided&) {
    if (!is_shuffled) course.ending = Ending::not_modelled;
  }
  course.seeds = context.constant_seeds;
  return course;
}

}  // namespace

Course first_course(Unit& unit, const Plan& plan, const Setting& setting) {
  return follow(unit, plan, setting, {setting.state, {ConstantSeeds::Phase::recorded}}, Dice(1), 1);
}

Course next_course(Unit& unit, const Plan& plan, const Setting& setting, const Course& earlier, const State& entry) {
  Course course = follow(unit, plan, setting, {entry, earlier.seeds}, Dice(1), 2);
  // A seed that is made from draws repeats only because the dice do.
  const bool repeats_seed = course.ending == Ending::faulted && course.fault.kind == FaultKind::seeding;
  return repeats_seed ? follow(unit, plan, setting, {entry, earlier.seeds}, Dice(2), 2) : course;
}

}  // namespace shuffleproof::c
