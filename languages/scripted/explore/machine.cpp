#include "languages/scripted/explore/machine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "languages/common/allowance.hpp"
#include "languages/scripted/code/limits.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"
#include "support/unicode.hpp"

namespace shuffleproof::scripted {
namespace {

// What the explorer is charged, in its own steps.
constexpr std::uint64_t charge_per_step = 4;
constexpr std::uint64_t charge_per_outcome = 60;

constexpr std::uint64_t rehearsal_steps = 20'000'000;
constexpr std::uint64_t rehearsed_draws_per_card = 20;

}  // namespace

CallMachine::CallMachine(LoadedProgram& loaded, const CallRecord& record, int cards)
    : setup_(loaded, record, cards), it_(setup_.start(Mode::explore)), older_(setup_.changing_objects()) {
  it_.ages.assign(it_.world.used, Interpreter::Age::frozen);
  for (const ObjectId id : older_) it_.ages[id] = Interpreter::Age::exempt;
}

void CallMachine::start(Outcomes& outcomes) {
  outcomes.draw({}, 1);
  if (const std::optional<Fault>& fault = setup_.fault_on_the_way()) return outcomes.fault({}, 1, *fault);
  until_guesses_hold([&] {
    learning([&] {
      rehearse();
      // Rehearsals are not charged, as they are repeated.
      rehearsed_steps_ += std::exchange(it_.steps, 0);
      rewind();
      arrive();
    });
  });
  report(outcomes, {}, 1, arrival_);
}

void CallMachine::resume(std::string_view state, Outcomes& outcomes) {
  last_branches_.clear();
  learning([&] {
    load(state);
    const Wait wait = it_.world.wait.value_or(Wait{});
    const PendingDraw draw = it_.world.draws[wait.draw];
    if (!wait.for_rank && !draw.is_enumerated) return split_wide_draw(state, draw, outcomes);
    const std::uint64_t count = 1 + (wait.for_rank ? it_.world.ranked : draw.span);
    outcomes.draw(draw.place, count);
    if (draw.is_loop_test) outcomes.loop_test();
    for (std::uint64_t index = 0; index < count; ++index) {
      const auto value = static_cast<std::int64_t>(index) + (wait.for_rank ? 0 : draw.low);
      if (index > 0) load(state);
      it_.answer(value);
      if (wait.for_rank) allow_for_ties();
      arrive();
      report(outcomes, {value}, 1, arrival_);
    }
  });
}

void CallMachine::withdraw(const Misguess& wrong) {
  switch (wrong.subject) {
    case Misguess::About::cell:
      return snapshot_.withdraw(wrong.id);
    case Misguess::About::frozen_object:
      it_.ages[wrong.id] = Interpreter::Age::thawed;
      return older_.push_back(wrong.id);
    case Misguess::About::card_values:
      it_.cards.are_seen = true;
      return;
    case Misguess::About::card_equality:
      it_.cards.are_distinct = are_cards_distinct();
      return;
    case Misguess::About::position:
      throw std::logic_error("only a reduction makes positions");
  }
}

// The file's cards may have a test of equality of their own.
bool CallMachine::are_cards_distinct() const try {
  Interpreter plain = setup_.start(Mode::trial);
  plain.pause.reset();
  plain.world.frames.clear();
  const Value cards[] = {plain.make_list(plain.cards.values, names::tuple)};
  plain.allow(limits::script_steps_between_draws);
  return plain.call_now(plain.from_library(plain.program.method_symbol("_are_different")), {}, cards).bits != 0;
} catch (const Faulted&) {
  return false;
}

void CallMachine::rewind() {
  const World& first = setup_.world();
  World& world = it_.world;
  for (const ObjectId id : older_) world.objects[id] = first.objects[id];
  world.used = first.used;
  world.frames = first.frames;
  world.stack.clear();
  world.draws.clear();
  world.wait.reset();
  world.result = {};
  world.ranked = 0;
  world.has_drawn = false;
  world.sorting = Sorting::none;
  world.last_seed = first.last_seed;
  world.folded = {};
  hide_leftovers();
}

// A wrong guess costs all the exploring done so far. A single path brings most of them out for next to nothing.
void CallMachine::rehearse() try {
  it_.dice.seed(1);
  rewind();
  const std::uint64_t most_draws = rehearsed_draws_per_card * (it_.cards.values.size() + 10);
  for (std::uint64_t draws = 0; draws < most_draws && rehearsed_steps_ + it_.steps < rehearsal_steps; ++draws) {
    arrive();
    if (arrival_.kind != NodeKind::draw) return;
    load(arrival_.state);
    it_.answer_with_dice();
  }
} catch (const Stuck&) {
  // The exploring will meet it too, or a fault, which matters more.
}

void CallMachine::load(std::string_view state) { Snapshot::load(state, it_, older_); }

void CallMachine::arrive() try {
  arrival_.move.clear();
  arrival_.state.clear();
  arrival_.fault = {};
  arrival_.result_size = 0;
  it_.run(limits::script_steps_between_draws) == Stop::draw ? arrive_at_draw() : arrive_at_end();
} catch (const Faulted& faulted) {
  setup_.doubt(faulted, it_);
  arrival_.kind = NodeKind::fault;
  arrival_.fault = faulted.fault;
}

void CallMachine::arrive_at_draw() {
  snapshot_.save(it_, older_);
  arrival_.kind = NodeKind::draw;
  arrival_.state = snapshot_.bytes();
  arrival_.move = move_to_front(snapshot_.cards(), static_cast<int>(it_.cards.values.size()));
}

void CallMachine::arrive_at_end() {
  const std::vector<Slot> result = setup_.result(it_);
  note_leftovers();
  arrival_.kind = NodeKind::end;
  arrival_.move = move_to_front(result, static_cast<int>(it_.cards.values.size()));
  arrival_.result_size = static_cast<int>(result.size());
}

void CallMachine::charge(Outcomes& outcomes) {
  outcomes.spend(std::exchange(it_.steps, 0) * charge_per_step + charge_per_outcome, 0);
}

void CallMachine::report(Outcomes& outcomes, const DrawRun& values, Weight weight, const Arrival& arrival) {
  if (arrival.kind == NodeKind::fault) {
    outcomes.fault(values, weight, arrival.fault);
  } else if (arrival.kind == NodeKind::end) {
    outcomes.sample(values, weight, arrival.move, arrival.result_size);
  } else {
    outcomes.next(values, weight, arrival.move, arrival.state);
  }
  charge(outcomes);
}

// The draw stays a term. Where its values part ways, the state is run again for each case.
void CallMachine::split_wide_draw(std::string_view state, const PendingDraw& draw, Outcomes& outcomes) {
  std::vector<Branch> branches(1);
  branches[0].domain =
      std::make_shared<native::Domain>(1, native::Progression{draw.low, 1, native::Exact{draw.span} + 1});
  std::vector<native::DrawCase> cases;
  std::map<Arrival, std::uint32_t> numbers;
  std::vector<const Arrival*> arrivals;
  std::vector<Branch> taken;  // for each arrival
  while (!branches.empty()) {
    load(state);
    take(branches.back());
    branches.pop_back();
    if (cases.size() + branches.size() > limits::c_draw_cases)
      it_.give_up(fmt::format("the code treats more than {} values of one draw differently, too many to follow",
                              limits::c_draw_cases));
    charge(outcomes);
    try {
      arrive();
    } catch (const Fork& fork) {
      for (auto each = fork.cases.rbegin(); each != fork.cases.rend(); ++each) {
        branches.push_back({each->domain, it_.settled_terms});
        branches.back().settled.emplace_back(fork.term, each->bits);
      }
      continue;
    }
    const auto [entry, is_new] = numbers.try_emplace(arrival_, arrivals.size());
    if (is_new) arrivals.push_back(&entry->first);
    if (is_new && it_.cards.keep_numbers) taken.push_back({it_.domain, it_.settled_terms});
    cases.push_back({0, entry->second,
                     arrival_.kind == NodeKind::fault || (arrival_.kind == NodeKind::draw && arrival_.move.empty())});
    for (const native::Progression& values : *it_.domain) cases.back().weight += values.count;
  }
  allow({native::apply_allowance(cases), draw.place.line});
  outcomes.draw(draw.place, native::total_of(cases));
  for (std::size_t index = 0; index < cases.size(); ++index) {
    report(outcomes, {static_cast<std::int64_t>(index)}, cases[index].weight, *arrivals[cases[index].arrival]);
    if (!it_.cards.keep_numbers) continue;
    last_branches_.push_back(taken[cases[index].arrival]);
    last_branches_.back().weight = cases[index].weight;
  }
}

void CallMachine::take(const Branch& branch) {
  it_.domain = branch.domain;
  it_.settled_terms = branch.settled;
  it_.answer_with_term();
}

bool CallMachine::resume_some(std::string_view state, std::span<const DrawRun> values, std::span<const Branch> branches,
                              Outcomes& outcomes) try {
  learning([&] {
    load(state);
    const PendingDraw draw = it_.world.draws[it_.world.wait.value_or(Wait{}).draw];
    Weight total = draw.is_enumerated ? Weight{draw.span} + 1 : 0;
    for (const Branch& branch : branches) total += branch.weight;
    outcomes.draw(draw.place, total);
    for (const DrawRun& value : values) {
      if (&value != values.data()) load(state);
      draw.is_enumerated ? it_.answer(value.first) : take(branches[value.first]);
      arrive();
      report(outcomes, value, draw.is_enumerated ? 1 : branches[value.first].weight, arrival_);
    }
  });
  return true;
} catch (const Fork&) {
  return false;
}

void CallMachine::allow(const Allowance& allowance) {
  if (allowance.ratio > 1) assumptions_.add({.allowance = allowance});
}

// With m values and k keys, ties can make one order of the keys C(m + k - 1, k) / C(m, k) times as likely as another.
void CallMachine::allow_for_ties() {
  const mpz_class values = to_integer(Weight{it_.ranked_draw.span} + 1);
  for (; keys_allowed_for_ < it_.world.ranked; ++keys_allowed_for_) {
    ties_.ratio *= fraction(values + keys_allowed_for_, values - keys_allowed_for_);
    ties_.chance += fraction(keys_allowed_for_, values);
    has_many_ties_ = ties_.ratio > native::allowed_ratio();
    if (!has_many_ties_ && ties_.chance > 0) assumptions_.add({.ties = ties_});
  }
  if (has_many_ties_)
    it_.give_up("ties among so many of these keys are too likely to be left aside", "draw keys from a wider range");
}

Notes CallMachine::notes() const {
  const CallRecord& record = setup_.record();
  const std::string name = record.function.empty() ? "the top level" : record.function + "()";
  Notes notes{.scope = name, .call = setup_.description(), .assumptions = assumptions_};
  notes.assumptions.declared_draws = it_.declared_draws;
  if (record.until.line != 0)
    notes.scope += record.from.line == record.until.line
                       ? fmt::format(", line {}", record.from.line)
                       : fmt::format(", lines {}-{}", record.from.line, record.until.line);
  notes.subject =
      fmt::format("{}, deck {}", record.function.empty() ? name : "function " + record.function, record.deck);
  if (record.from.line != 0 && record.until.line == 0) {
    const std::string part = fmt::format(", from line {} on", record.from.line);
    notes.scope += part;
    notes.subject += part;
  }
  if (it_.has_looked_at_cards && !record.source.empty()) {
    notes.assumptions.conventions.insert(it_.cards.are_made_up ? Convention::cards_numbered
                                                               : Convention::cards_laid_out);
  }
  if (it_.has_sorted_at_random) {
    notes.warnings.emplace_back(
        "The comparison of a sort draws, so the figures are those of TimSort, as in Node 20, Java 17 and Python 3.11. "
        "Another sort gives others.");
  }
  if (record.sizing == Sizing::reached) {
    notes.warnings.push_back(
        fmt::format("The function is not told the size of its deck, and moves {} cards. If the deck has more, give "
                    "their number with -n.",
                    record.cards));
  }
  std::set<std::string> outside;
  for (const Symbol each : it_.calls_outside) outside.insert(printable(it_.program.bare_name(each).substr(0, 80)));
  if (!outside.empty()) {
    notes.warnings.push_back(
        fmt::format("These calls were not followed; they are not given the deck, and are taken not to change it: {}.",
                    fmt::join(outside, ", ")));
  }
  return notes;
}

}  // namespace shuffleproof::scripted
