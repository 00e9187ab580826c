#include "languages/scripted/explore/machine.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "languages/common/allowance.hpp"
#include "languages/scripted/code/limits.hpp"
#include "languages/scripted/explore/snapshot.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"
#include "support/unicode.hpp"

namespace shuffleproof::scripted {
namespace {

using Age = Interpreter::Age;

// What the explorer is charged, in its own steps.
constexpr std::uint64_t charge_per_step = 4;
constexpr std::uint64_t charge_per_outcome = 60;

constexpr std::uint64_t rehearsal_steps = 20'000'000;
constexpr std::uint64_t rehearsed_draws_per_card = 20;

// Where a run stops: at a state, at the end or at a fault.
struct Arrival {
  NodeKind kind = NodeKind::end;
  std::string state;
  Move move;
  int result_size = 0;
  Fault fault;
  auto operator<=>(const Arrival&) const = default;
};

class ScriptedMachine final : public Machine {
 public:
  ScriptedMachine(LoadedProgram& loaded, const CallRecord& record, int cards)
      : setting_(loaded, record, cards), it_(setting_.start(Mode::explore)), older_(setting_.changing_objects()) {
    it_.ages.assign(it_.world.used, Age::frozen);
    for (const ObjectId id : older_) it_.ages[id] = Age::exempt;
  }

  void start(Outcomes& outcomes) override {
    outcomes.draw({}, 1);
    if (const std::optional<Fault>& fault = setting_.fault_on_the_way()) return outcomes.fault({}, 1, *fault);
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

  void resume(std::string_view state, Outcomes& outcomes) override {
    learning([&] {
      Snapshot::load(state, it_, older_);
      const Wait wait = it_.world.wait.value_or(Wait{});
      const PendingDraw draw = it_.world.draws[wait.draw];
      if (!wait.for_rank && !draw.is_immediate) return split_wide_draw(state, draw, outcomes);
      const std::uint64_t count = 1 + (wait.for_rank ? it_.world.ranked : draw.span);
      outcomes.draw(draw.place, count);
      for (std::uint64_t index = 0; index < count; ++index) {
        const auto value = static_cast<std::int64_t>(index) + (wait.for_rank ? 0 : draw.low);
        if (index > 0) Snapshot::load(state, it_, older_);
        it_.answer(value);
        if (wait.for_rank) allow_for_ties();
        arrive();
        report(outcomes, {value}, 1, arrival_);
      }
    });
  }

  Notes notes() const override;

 private:
  // Withdraws the guess that the action proves wrong.
  template <class Action>
  void learning(const Action& action) try {
    action();
  } catch (const Misguess& wrong) {
    switch (wrong.subject) {
      case Misguess::About::cell:
        snapshot_.withdraw(wrong.id);
        break;
      case Misguess::About::frozen_object:
        it_.ages[wrong.id] = Age::thawed;
        older_.push_back(wrong.id);
        break;
      case Misguess::About::card_values:
        it_.cards.are_seen = true;
        break;
      case Misguess::About::card_equality:
        it_.cards.are_distinct = are_cards_distinct();
    }
    throw WrongGuess();
  }

  // The file's cards may have a test of equality of their own.
  bool are_cards_distinct() const try {
    Interpreter plain = setting_.start(Mode::trial);
    plain.pause.reset();
    plain.world.frames.clear();
    const Value cards[] = {plain.make_list(plain.cards.values, names::tuple)};
    plain.allow(limits::script_steps_between_draws);
    return plain.call_now(plain.from_library(plain.program.method_symbol("_are_different")), {}, cards).bits != 0;
  } catch (const Faulted&) {
    return false;
  }

  // Goes back to the start of the call. What an earlier call may have changed is unknown.
  void rewind() {
    const World& first = setting_.world();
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
    for (const auto& [cell, changes_size] : leftovers_) {
      Object& object = world.objects[cell.object];
      const Value unknown = Value::unknown(Origin::leftover, name_of(cell));
      if (cell.part == Cell::Part::variable) {
        object.items[cell.key] = unknown;
      } else if (cell.part == Cell::Part::items) {
        if (object.shape != Shape::list) it_.need(unknown);
        std::ranges::fill(object.items, unknown);
        if (changes_size) object.missing = unknown;
      } else if (Field* field = object.field(cell.key)) {
        field->value = unknown;
      } else {
        const Field* first_value = it_.find_member(Value::object(cell.object), cell.key).field;
        object.fields.push_back({cell.key, false, first_value != nullptr ? first_value->type : Type::any, unknown});
      }
    }
  }

  // A list goes by the name of what holds it.
  Symbol name_of(const Cell& cell) const {
    const World& first = setting_.world();
    if (cell.part == Cell::Part::field) return cell.key;
    if (cell.part == Cell::Part::variable) return it_.program.layouts[first.objects[cell.object].site].names[cell.key];
    for (const Object& object : first.objects) {
      for (const Field& field : object.fields) {
        if (field.value.matches(Value::object(cell.object))) return field.name;
      }
      for (std::size_t slot = 0; object.shape == Shape::scope && slot < object.items.size(); ++slot) {
        const Symbol name = it_.program.layouts[object.site].names[slot];
        if (object.items[slot].matches(Value::object(cell.object)) && name != names::none) return name;
      }
    }
    return it_.program.symbol("a list");
  }

  // If no path needs what a call leaves behind, every call is like the first.
  void note_leftovers() {
    bool has_learnt = false;
    for (const Cell& cell : it_.written) {
      if (setting_.is_renewed(cell)) continue;
      Object before = setting_.world().objects[cell.object];
      Object& after = it_.world.objects[cell.object];
      const auto value_in = [&](Object& object) {
        if (cell.part == Cell::Part::variable) return object.items[cell.key];
        const Field* field = object.field(cell.key);
        if (field == nullptr) field = it_.find_member(object.parent, cell.key).field;
        return field != nullptr ? field->value : Value{};
      };
      const bool is_list = cell.part == Cell::Part::items;
      if (is_list ? std::ranges::equal(before.items, after.items, &Value::matches)
                  : value_in(before).matches(value_in(after)))
        continue;
      const bool changes_size = is_list && before.items.size() != after.items.size();
      const auto [entry, is_new] = leftovers_.try_emplace(cell, changes_size);
      has_learnt |= is_new || (changes_size && !std::exchange(entry->second, true));
    }
    if (has_learnt) throw WrongGuess();
  }

  // A wrong guess costs all the exploring done so far. A single path brings most of them out for next to nothing.
  void rehearse() try {
    it_.dice.seed(1);
    rewind();
    const std::uint64_t most_draws = rehearsed_draws_per_card * (it_.cards.values.size() + 10);
    for (std::uint64_t draws = 0; draws < most_draws && rehearsed_steps_ + it_.steps < rehearsal_steps; ++draws) {
      arrive();
      if (arrival_.kind != NodeKind::draw) return;
      Snapshot::load(arrival_.state, it_, older_);
      it_.answer_with_dice();
    }
  } catch (const Stuck&) {
    // The exploring will meet it too, or a fault, which matters more.
  }

  void arrive() try {
    arrival_.move.clear();
    arrival_.state.clear();
    arrival_.fault = {};
    arrival_.result_size = 0;
    const int count = static_cast<int>(it_.cards.values.size());
    if (it_.run(limits::script_steps_between_draws) == Stop::draw) {
      snapshot_.save(it_, older_);
      arrival_.kind = NodeKind::draw;
      arrival_.state = snapshot_.bytes();
      if (!it_.cards.are_seen) arrival_.move = move_to_front(snapshot_.cards(), count);
      return;
    }
    const std::vector<Slot> result = setting_.result(it_);
    note_leftovers();
    arrival_.kind = NodeKind::end;
    arrival_.move = move_to_front(result, count);
    arrival_.result_size = static_cast<int>(result.size());
  } catch (const Faulted& faulted) {
    setting_.doubt(faulted, it_);
    arrival_.kind = NodeKind::fault;
    arrival_.fault = faulted.fault;
  }

  void charge(Outcomes& outcomes) {
    outcomes.spend(std::exchange(it_.steps, 0) * charge_per_step + charge_per_outcome, 0);
  }

  void report(Outcomes& outcomes, const DrawRun& values, Weight weight, const Arrival& arrival) {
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
  void split_wide_draw(std::string_view state, const PendingDraw& draw, Outcomes& outcomes) {
    struct Branch {
      std::shared_ptr<const native::Domain> domain;
      decltype(Interpreter::settled_terms) settled;
    };
    std::vector<Branch> branches(1);
    branches[0].domain =
        std::make_shared<native::Domain>(1, native::Progression{draw.low, 1, native::Exact{draw.span} + 1});
    std::vector<native::DrawCase> cases;
    std::map<Arrival, std::uint32_t> numbers;
    std::vector<const Arrival*> arrivals;
    while (!branches.empty()) {
      Snapshot::load(state, it_, older_);
      it_.domain = std::move(branches.back().domain);
      it_.settled_terms = std::move(branches.back().settled);
      branches.pop_back();
      if (cases.size() + branches.size() > limits::c_draw_cases)
        it_.give_up(fmt::format("the code tells more than {} values of one draw apart", limits::c_draw_cases));
      charge(outcomes);
      it_.answer_with_term();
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
      cases.push_back({0, entry->second,
                       arrival_.kind == NodeKind::fault || (arrival_.kind == NodeKind::draw && arrival_.move.empty())});
      for (const native::Progression& values : *it_.domain) cases.back().weight += values.count;
    }
    allow({native::apply_allowance(cases), draw.place.line});
    outcomes.draw(draw.place, native::total_of(cases));
    for (std::size_t index = 0; index < cases.size(); ++index) {
      report(outcomes, {static_cast<std::int64_t>(index)}, cases[index].weight, *arrivals[cases[index].arrival]);
    }
  }

  void allow(const Allowance& allowance) {
    if (allowance.ratio > 1) assumptions_.add({.allowance = allowance});
  }

  // With m values and k keys, ties can make one order of the keys C(m + k - 1, k) / C(m, k) times as likely as another.
  void allow_for_ties() {
    const mpz_class values = to_integer(Weight{it_.ranked_draw.span} + 1);
    for (; keys_allowed_for_ < it_.world.ranked; ++keys_allowed_for_) {
      tie_ratio_ *= fraction(values + keys_allowed_for_, values - keys_allowed_for_);
      has_many_ties_ = tie_ratio_ > fraction(100'001, 100'000);
      if (!has_many_ties_) allow({tie_ratio_, it_.ranked_draw.place.line});
    }
    if (has_many_ties_)
      it_.give_up("ties among so many of these keys are too likely to be left aside", "draw keys from a wider range");
  }

  Setting setting_;
  Interpreter it_;
  std::vector<ObjectId> older_;     // the objects from before the call that are part of its states
  std::map<Cell, bool> leftovers_;  // for a list: whether a call changes its size
  Snapshot snapshot_;
  Arrival arrival_;
  std::uint64_t rehearsed_steps_ = 0;
  Assumptions assumptions_;
  std::uint32_t keys_allowed_for_ = 0;
  mpq_class tie_ratio_ = 1;
  bool has_many_ties_ = false;
};

Notes ScriptedMachine::notes() const {
  const CallRecord& record = setting_.record();
  const std::string name = record.function.empty() ? "the top level" : record.function + "()";
  Notes notes{.scope = name, .call = setting_.description(), .assumptions = assumptions_};
  if (record.until.line != 0)
    notes.scope += record.from.line == record.until.line
                       ? fmt::format(", line {}", record.from.line)
                       : fmt::format(", lines {}-{}", record.from.line, record.until.line);
  notes.subject =
      fmt::format("{}, deck {}", record.function.empty() ? name : "function " + record.function, record.deck);
  if (record.from.line != 0 && record.until.line == 0)
    notes.subject += fmt::format(", from line {} on", record.from.line);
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
    notes.warnings.push_back(fmt::format(
        "What is not modelled and is not given the deck is taken to leave it alone: {}.", fmt::join(outside, ", ")));
  }
  return notes;
}

}  // namespace

std::unique_ptr<Machine> make_machine(LoadedProgram& loaded, const CallRecord& record, int cards) {
  loaded.unit.search_steps = 0;
  return std::make_unique<ScriptedMachine>(loaded, record, cards);
}

}  // namespace shuffleproof::scripted
