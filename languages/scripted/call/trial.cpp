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
    if (place == 0) {
      seen.keeps_first &= item.is(Kind::card) && item.ref == 0;
      seen.starts_with_null &= item.is(Kind::null);
    }
    const bool is_empty = item.is_nothing() || item.matches(Value::integer(0));
    seen.has_strangers |=
        !item.is(Kind::card) && !is_empty && !(item.is(Kind::integer) && interpreter.has_looked_at_cards);
    seen.has_only_numbers &= item.is(Kind::integer);
    seen.least_number = std::min(seen.least_number, item.bits);
  }
  seen.size = std::max<int>(seen.size, items.size());
  seen.cards = std::max<int>(seen.cards, cards.size());
}

// Leaves a counted loop that draws, once it has had turns enough to move every card.
class LoopShortener final : public Observer {
 public:
  LoopShortener(Interpreter& interpreter, const std::vector<CountedLoop>& loops)
      : it_(interpreter), loops_(loops), turns_(loops.size()) {}

  bool executes(Address at) override {
    for (std::size_t loop = 0; loop < loops_.size(); ++loop) {
      // The instruction before the top is run just when the loop is entered.
      if (at + 1 == loops_[loop].top) turns_[loop] = 0;
      if (at != loops_[loop].test || ++turns_[loop] <= 100 + 10 * it_.cards.values.size()) continue;
      if (it_.draws_made + 1 < turns_[loop]) continue;
      it_.pop();
      it_.frame().next = it_.program.code[at].a;
      return true;
    }
    return false;
  }

 private:
  Interpreter& it_;
  const std::vector<CountedLoop>& loops_;
  std::vector<std::uint64_t> turns_;
};

}  // namespace

Trials run_trials(LoadedProgram& loaded, const CallRecord& record, int cards, const std::vector<std::string>& paths) {
  // Few cards often stay as they are by chance, and a run that faults shows no result.
  const int wanted = cards < 4 ? 12 : cards < 20 ? 6 : 3;
  constexpr int most_runs = 16;
  Trials trials;
  for (const std::string& path : paths) trials.sightings.push_back({path});
  std::uint64_t steps = 0;
  try {
    const CallSetup setup(loaded, record, cards);
    for (int run = 0; run < most_runs && trials.ends < wanted && steps < limits::script_trial_steps && !trials.stuck;
         ++run) {
      Interpreter interpreter = setup.start(Mode::trial);
      interpreter.dice.seed(run + 1);
      LoopShortener shortener(interpreter, loaded.counted_loops);
      if (!loaded.counted_loops.empty()) interpreter.observer = &shortener;
      try {
        interpreter.run(limits::script_trial_steps);
        ++trials.ends;
        trials.returns_one_card |= interpreter.world.result.is(Kind::card) && !interpreter.cards.are_letters;
        for (Sighting& seen : trials.sightings) watch(interpreter, setup.value_at(interpreter, seen.path), seen);
        if (!record.deck.empty()) setup.result(interpreter);
      } catch (const Faulted& faulted) {
        trials.fault = faulted.fault;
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
