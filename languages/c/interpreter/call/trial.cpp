#include "languages/c/interpreter/call/trial.hpp"

#include <algorithm>

#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

void charge(Unit& unit, std::uint64_t steps) {
  if (!unit.steps_for_trials) return;
  if (*unit.steps_for_trials < steps) throw TrialsExhausted();
  *unit.steps_for_trials -= steps;
}

}  // namespace

std::uint64_t trial_steps(std::size_t cards) { return limits::c_trial_steps + cards * limits::c_trial_steps_per_card; }

TrialRun run_trial(Context& context, const PreparedCall& call, State state, std::uint64_t seed) {
  return until_guesses_hold([&] {
    TrialRun run{.state = state};
    Memory memory(context, run.state);
    TrialDraws draws(seed);
    context.printed = Printed::nothing;
    const std::uint64_t steps = context.steps;
    constexpr std::uint32_t usual_cards = 64;
    try {
      Unit& unit = context.unit;
      const std::uint64_t allowed = trial_steps(std::max(call.cards, usual_cards));
      if (run_through_draws(memory, draws, call.until(allowed + unit.is_patient * limits::c_long_trial_steps)) ==
          Stop::step_limit) {
        run.ending = Ending::cut_off;
        unit.is_patient = false;
        unit.has_cut_off_trial = true;
      }
      keep_result(memory, call.body());
    } catch (const Faulted& faulted) {
      run.ending = Ending::fault;
      run.fault = faulted.fault;
    } catch (const ValueNeeded&) {
      charge(context.unit, context.steps - steps);
      throw;
    } catch (const Undecided& stuck) {
      run.ending = Ending::obstacle;
      run.obstacle = stuck.problem();
    }
    charge(context.unit, context.steps - steps);
    run.draws = draws.count();
    run.printed = context.printed;
    return run;
  });
}

TrialStart start_trials(Unit& unit, const PreparedCall& call) {
  return until_guesses_hold([&] {
    Context context(unit);
    State state = call.entry;
    Memory memory(context, state);
    call.reach_shuffle(memory);
    TrialStart start{state};
    try {
      run(memory, call.until(trial_steps(roomy_length)));
    } catch (const Faulted&) {
      // The runs will meet it too.
    } catch (const Undecided&) {
      // Likewise.
    }
    constexpr std::uint64_t steps_to_lay_out_card = 500;  // and to read it after each run
    charge(unit, context.steps + steps_to_lay_out_card * call.cards);
    start.at_first_draw = std::move(state);
    return start;
  });
}

TrialRuns::TrialRuns(Unit& unit, PreparedCall prepared, int count)
    : call(std::move(prepared)), start(start_trials(unit, call)), context_(unit) {
  // Further runs that are long, or are cut off, cost as much as the first ones, and show little more.
  for (int seed = 1; seed <= count && count_of(Ending::cut_off) < 2; ++seed) {
    runs.push_back(run_trial(context_, call, start.at_shuffle, seed));
    if (runs.back().draws == 0 || (seed >= 3 && context_.steps > seed * trial_steps(call.cards))) break;
  }
}

const Row& TrialRuns::row_in(State& state, std::size_t sequence) {
  const auto [entry, is_new] = rows_.try_emplace({&state, sequence});
  Memory memory(context_, state);
  if (is_new) entry->second = row_of(memory, call.sequence(sequence));
  return entry->second;
}

const Row& TrialRuns::before(std::size_t sequence) {
  return row_in(call.region ? start.at_first_draw : start.at_shuffle, sequence);
}

const Row& TrialRuns::at_first_draw(std::size_t sequence) { return row_in(start.at_first_draw, sequence); }

const Row& TrialRuns::after(std::size_t sequence, std::size_t run) { return row_in(runs[run].state, sequence); }

const Row& TrialRuns::fullest(std::size_t sequence) {
  const Row* fullest = &after(sequence, 0);
  for (std::size_t run = 1; run < runs.size(); ++run) {
    const Row& row = after(sequence, run);
    if (count_different(row.cards()) > count_different(fullest->cards())) fullest = &row;
  }
  return *fullest;
}

bool TrialRuns::has_changed(std::size_t sequence, std::size_t element) {
  const Row& first = before(sequence);
  for (std::size_t run = 0; run < runs.size(); ++run) {
    const Row& last = after(sequence, run);
    if (element >= last.size()) continue;
    if (element < first.size() ? last.values[element] != first.values[element] : !last.is_blank(element)) return true;
  }
  return false;
}

std::uint32_t TrialRuns::reach(std::size_t sequence) {
  std::size_t end = 0;
  for (std::size_t run = 0; run < runs.size(); ++run) end = std::max(end, after(sequence, run).size());
  while (end > 0 && !has_changed(sequence, end - 1)) --end;
  return end;
}

bool TrialRuns::is_shuffled(std::size_t sequence) {
  const Row* first = nullptr;
  bool has_varied = false;
  const auto sorted = [](std::vector<CardValue> values) {
    std::ranges::sort(values);
    return values;
  };
  for (std::size_t run = 0; run < runs.size(); ++run) {
    if (runs[run].ending != Ending::done) continue;
    const Row& row = after(sequence, run);
    if (first == nullptr) first = &row;
    if (sorted(row.values) != sorted(first->values)) return false;
    has_varied |= row.values != first->values;
  }
  // A shuffle may be so poor that it always deals one order.
  return first != nullptr && (has_varied || (first->values != before(sequence).values &&
                                             sorted(first->values) == sorted(before(sequence).values)));
}

bool TrialRuns::holds_when_done(std::size_t sequence, const std::function<bool(const Row&)>& test) {
  for (std::size_t run = 0; run < runs.size(); ++run) {
    if (runs[run].ending == Ending::done && !test(after(sequence, run))) return false;
  }
  return count_of(Ending::done) > 0;
}

std::size_t TrialRuns::count_of(Ending ending) const { return std::ranges::count(runs, ending, &TrialRun::ending); }

Printed TrialRuns::printed() const { return std::ranges::max(runs, {}, &TrialRun::printed).printed; }

std::uint64_t TrialRuns::fewest_draws() const { return std::ranges::min(runs, {}, &TrialRun::draws).draws; }

}  // namespace shuffleproof::c
