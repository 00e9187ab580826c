#include "languages/scripted/call/trial.hpp"

#include <algorithm>

#include "languages/scripted/code/limits.hpp"

namespace shuffleproof::scripted {
namespace {

void watch(Interpreter& interpreter, Value sequence, Sighting& seen) {
  if (!interpreter.has_shape(sequence, Shape::list)) return;
  const std::vector<Value>& items = interpreter.at(sequence).items;
  std::set<std::uint32_t> cards;
  for (std::uint32_t place = 0; place < items.size(); ++place) {
    const Value item = interpreter.current(items[place]);
    if (item.is(Kind::card)) cards.insert(item.ref);
    if (!item.is(Kind::card) || item.ref != place) seen.reach = std::max<int>(seen.reach, place + 1);
    const bool is_empty = item.is_nothing() || item.matches(Value::integer(0));
    seen.has_strangers |=
        !item.is(Kind::card) && !is_empty && !(item.is(Kind::integer) && interpreter.has_looked_at_cards);
    seen.has_only_numbers &= item.is(Kind::integer);
    seen.least_number = std::min(seen.least_number, item.bits);
  }
  seen.size = std::max<int>(seen.size, items.size());
  seen.cards = std::max<int>(seen.cards, cards.size());
}

}  // namespace

Trials run_trials(LoadedProgram& loaded, const CallRecord& record, int cards, const std::vector<std::string>& paths) {
  // Few cards often stay as they are by chance, and a run that faults shows no result.
  const int wanted = cards < 4 ? 12 : cards < 20 ? 6 : 3;
  constexpr int most_runs = 16;
  Trials trials;
  for (const std::string& path : paths) trials.sightings.push_back({path});
  std::uint64_t steps = 0;
  try {
    const Setting setting(loaded, record, cards);
    for (int run = 0; run < most_runs && trials.ends < wanted && steps < limits::script_trial_steps && !trials.stuck;
         ++run) {
      Interpreter interpreter = setting.start(Mode::trial);
      interpreter.dice.seed(run + 1);
      try {
        interpreter.run(limits::script_trial_steps);
        ++trials.ends;
        trials.returns_one_card |= interpreter.world.result.is(Kind::card) && !interpreter.cards.are_letters;
        for (Sighting& seen : trials.sightings) watch(interpreter, setting.value_at(interpreter, seen.path), seen);
        if (!record.deck.empty()) setting.result(interpreter);
      } catch (const Faulted&) {
        ++trials.faults;
      } catch (const Stuck& stuck) {
        trials.stuck = stuck;
      }
      steps += interpreter.steps + 10 * interpreter.world.used;
      trials.most_draws = std::max(trials.most_draws, interpreter.draws_made);
    }
  } catch (const Stuck& stuck) {
    trials.stuck = stuck;
  }
  loaded.charge(steps);
  return trials;
}

}  // namespace shuffleproof::scripted
