#include "languages/c/interpreter/explore/machine.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "languages/c/interpreter/call/proposal.hpp"
#include "languages/c/interpreter/deck/heap_fields.hpp"
#include "languages/c/interpreter/explore/notes.hpp"
#include "languages/c/interpreter/explore/seed_rules.hpp"

namespace shuffleproof::c {
namespace {

bool is_fault_in_seeding(const Outcome& outcome) {
  return outcome.arrival.kind == NodeKind::fault && outcome.arrival.fault.kind == FaultKind::seeding;
}

}  // namespace

void SizedMachine::or_doubt(const std::function<void()>& check) try { check(); } catch (const Undecided& refusal) {
  if (!doubt_) doubt_ = refusal.problem();
}

void SizedMachine::refuse(const std::string& cause, const std::string& remedy) const {
  throw Undecided({builder_.unit.source.name, {record_.line}, cause, remedy});
}

// A deck may be one card short of where the code was seen to reach, as that is the commonest slip.
void SizedMachine::check_size() const {
  const auto own = static_cast<std::uint32_t>(record_.cards);
  if (record_.sizing == Sizing::fixed && cards_ != own) {
    refuse(fmt::format("the code fixes its deck at {} cards, so it cannot be called on {}", own, cards_),
           "leave out -n, or change the size in the code (-D sets a macro)");
  }
  if (record_.sizing == Sizing::reached && cards_ + 1 < own) {
    refuse(fmt::format("the code ignores the size of its deck and reaches {} cards, so it cannot be called on {}", own,
                       cards_),
           fmt::format("give the deck's true size, as in -n {}", own));
  }
}

// A made-up call passes the right count, so it stands for the program's only if the caller has an array of that size.
void SizedMachine::check_stated_counts() const {
  for (const Scalar& scalar : builder_.variables.scalars) {
    const GivenValue* given = given_value(record_, scalar.name);
    if (given == nullptr || given->role != Role::count || !is_way_judged(builder_)) continue;
    for (const auto& [caller, line, number] : builder_.stated_arguments(scalar)) {
      const Variables own = variables_of(builder_.unit.program, *caller, builder_.graph.reach(*caller).globals);
      if (std::ranges::count(own.sequences, number, &Sequence::capacity) > 0) continue;
      refuse(fmt::format("line {} passes {} as '{}', and the program could not be followed there to see its deck", line,
                         number, scalar.name),
             fmt::format("judge the function alone with --function {}", record_.function));
    }
  }
}

void SizedMachine::check_count() const {
  if (record_.entry != Entry::program) return check_stated_counts();
  if (record_.deck.empty() || record_.cards == 0) return;
  CallRecord as_it_lies = record_;
  as_it_lies.makes_up_cards = false;
  PreparedCall call = builder_.prepare(as_it_lies, record_.cards);
  if (!call.source && !call.region) return;
  const Sequence& source = call.sequence(call.source ? call.source : call.deck);
  Context context(builder_.unit);
  State state = call.region ? start_trials(builder_.unit, call).at_first_draw : call.entry;
  Memory memory(context, state);
  const Row row = row_of(memory, source);
  std::int64_t cards = std::int64_t{extent_of(row, source).end} - record_.first;
  // Cards are made up in place of those that the program reads, but not where it has left a place empty.
  if (source.is_contiguous() && record_.makes_up_cards && takes_count(record_) && cards > 0 && cards < record_.cards &&
      row.is_blank(record_.first + cards)) {
    refuse(fmt::format("the program has set only {} of the {} cards that '{}' is given", cards, record_.cards,
                       record_.function),
           "pass the number of cards that it has set");
  }
  if (!source.is_contiguous() || !row.has_cards() || record_.makes_up_cards) return;
  cards = std::max<std::int64_t>(cards, record_.cards);
  // A short string keeps its letters behind its other fields.
  const bool is_in_array = source.holder == Holder::pointer &&
                           (source.card->form != Form::character || row.places[0].window != 0 ||
                            std::ranges::count(memory.cells_of(row.places[0]), Kind::pointer, &Cell::kind) == 0);
  for (Address place = row.places[0] + -std::int64_t{source.card->size};
       is_in_array && memory.room_at(place) > 0 && !is_blank(memory, place, source.fields());
       place = place + -std::int64_t{source.card->size})
    ++cards;
  if (cards == record_.cards) return;
  refuse(fmt::format("the program has set {} cards, and '{}' is given only {} of them", cards, record_.function,
                     record_.cards),
         !is_way_judged(builder_)
             ? "pass them all"
             : fmt::format("pass them all; or if that is meant, judge the call alone with --function {}",
                           record_.function));
}

void SizedMachine::set_up() {
  notes_ = notes_on(builder_, record_, cards_);
  const bool is_judged = is_way_judged(builder_);
  if (const std::optional<Fault> fault = is_judged ? builder_.way_of_program({}, 0)->fault : std::nullopt) {
    fault_ = fault;
    fault_->cause = fmt::format("before '{}' is called, {}", record_.function, fault->cause);
    return;
  }
  check_size();
  Unit& unit = builder_.unit;
  try {
    if (is_judged || !takes_count(record_)) or_doubt([&] { check_count(); });
    call_ = builder_.prepare(record_, cards_);
    Context context(unit);
    Memory memory(context, call_->entry);
    mark_heap_fields(memory, call_->variables);
    rules_ = seed_rules_for(builder_, *call_);
    if (call_->deck) or_doubt([&] { origin_ = origin_of_cards(unit, *call_); });
    const bool is_called_once =
        builder_.function.name == "main"
            ? !builder_.graph.is_recursive(builder_.function)
            : (builder_.graph.is_called_by_program(builder_.function) &&
               !builder_.graph.may_be_called_unseen(builder_.function) &&
               !builder_.graph.may_call_twice(starts_of_program(unit.program), builder_.function));
    const bool comes_round = call_->is_in_loop() || (call_->region && builder_.graph.is_recursive(builder_.function));
    if (call_->deck && (comes_round || !is_called_once)) {
      later_calls_.emplace(unit, *call_, seeds_ == SeedCheck::on ? std::optional(rules_) : std::nullopt);
      for (const auto& [line, flaw] : flaws_between_calls(builder_, *call_)) rules_.flaws_by_line[line] = flaw;
    }
  } catch (const Faulted& faulted) {
    call_.reset();
    throw Undecided({unit.source.name, faulted.fault.place,
                     fmt::format("a call on {} cards could not be set up: {}", cards_, faulted.fault.cause)});
  }
  if (const std::optional<Place> place =
          seeds_ == SeedCheck::on ? seeding_between_turns(builder_, *call_) : std::nullopt) {
    Problem problem = problem_of(SeedFlaw::may_repeat);
    throw Undecided({unit.source.name, *place, problem.cause, problem.remedy});
  }
  first_.emplace(unit, *call_, origin_, later_calls_ ? &*later_calls_ : nullptr);
  // Their graphs are compared, so each must leave out what the other does.
  if (later_calls_) later_.emplace(unit, *call_, origin_, &*later_calls_).context.guesses = first_->context.guesses;
  attach_observers();
}

// A fault in the program's own second call counts. For the function alone it does so if it may come from the first.
void SizedMachine::try_second_call() {
  SeedRules rules = rules_;
  rules.flaws_by_line.clear();
  // A run that makes the second call leaves no doubt that there can be one.
  if (rules.clock_again == SeedFlaw::may_repeat) rules.clock_again = SeedFlaw::clock_again;
  const std::optional<SeedRules> checked =
      seeds_ == SeedCheck::on && is_way_judged(builder_) ? std::optional(rules) : std::nullopt;
  if (!has_sought_second_call_) second_call_ = find_second_call(builder_, *call_, checked);
  has_sought_second_call_ = true;
  if (!second_call_) return;
  Context context(builder_.unit);
  context.seed_rules = checked;
  const bool may_come_from_first = second_call_->follows_judged_call && (later_calls_->doubt() || !call_->source);
  try {
    const TrialRun run = run_trial(context, *call_, second_call_->entry, 1);
    if (context.may_repeat_clock_seed && !doubt_) doubt_ = run.obstacle;
    // A seed such as time(0) + round is another each time.
    for (auto& [line, flaw] : rules_.flaws_by_line) {
      if (checked && run.ending == Ending::obstacle && is_fault(flaw)) flaw = SeedFlaw::may_repeat;
    }
    if (run.ending == Ending::cut_off && may_come_from_first) endless_entry_ = second_call_->entry;
    if (run.ending != Ending::fault || !context.made_up_values.empty() ||
        (run.fault.kind != FaultKind::seeding && !may_come_from_first && !is_way_judged(builder_)))
      return;
    fault_ = run.fault;
    fault_->cause = "on the second call, " + run.fault.cause;
  } catch (const ValueNeeded&) {
    // Then it shows nothing.
  }
}

void SizedMachine::prepare_calls() {
  if (seeds_ == SeedCheck::on) fault_ = repeat_within_call(builder_, *call_, rules_);
  if (fault_) return;
  if (later_calls_) {
    later_entry_ = later_calls_->later_entry();
    if (!endless_entry_) try_second_call();
  }
  if (fault_) return;
  if (endless_entry_) {
    later_calls_->doubt_second_call();
    later_entry_.reset();
    origin_ = {};
  }
}

Expansion SizedMachine::start_call(CallMachine& machine, bool is_later) {
  rules_.is_later_call =
      is_later || (later_calls_ && (later_calls_->lasting.words.empty() || always_seeds_anew(builder_)));
  if (seeds_ == SeedCheck::on) machine.context.seed_rules = rules_;
  return machine.start(is_later ? later_entry_.value_or(State{}) : endless_entry_.value_or(call_->entry), handling_,
                       seen_card_);
}

Expansion SizedMachine::start_calls() {
  prepare_calls();
  if (fault_) return {};
  Expansion first = in_step([&](CallMachine& machine, bool is_later) { return start_call(machine, is_later); });
  if (mode_ != Mode::plain && !observers_[0]->has_helped()) change_guess_of_observers();
  return first;
}

Expansion SizedMachine::start() try {
  Expansion expansion = until_guesses_hold([&] {
    if (!first_ && !fault_) set_up();
    return fault_ ? Expansion{} : start_calls();
  });
  if (fault_) expansion = {.outcomes = {{.arrival = {.kind = NodeKind::fault, .fault = *fault_}}}, .notes = notes_};
  if (doubt_ && !std::ranges::all_of(expansion.outcomes, is_fault_in_seeding)) throw Undecided(*doubt_);
  return expansion;
} catch (const Undecided&) {
  if (doubt_) throw Undecided(*doubt_);
  throw;
}

Expansion SizedMachine::resume(StateId id) {
  return in_step([&](CallMachine& machine, bool) { return machine.resume(id); });
}

// States are numbered as they are found. So if each step of a later call has the outcomes of the first call's, the two
// have one graph.
Expansion SizedMachine::in_step(const std::function<Expansion(CallMachine&, bool is_later)>& step) try {
  Expansion expansion = step(*first_, false);
  const auto faults = [](const Outcome& outcome) { return outcome.arrival.kind == NodeKind::fault; };
  // After a fault the verdict is known.
  if (std::ranges::any_of(expansion.outcomes, faults)) later_entry_.reset();
  if (later_entry_) {
    Expansion later = step(*later_, true);
    const auto is_alike = [](const Outcome& one, const Outcome& other) {
      return one.weight == other.weight && one.arrival == other.arrival;
    };
    // A program may make a generator anew between calls, so only its own second call shows that it does not.
    const auto repeats_seed = [&](const Outcome& outcome) {
      return is_fault_in_seeding(outcome) && (record_.entry == Entry::made_up || !later_calls_->leaves_generator());
    };
    if (std::ranges::all_of(later.outcomes, repeats_seed)) {
      expansion.outcomes = std::move(later.outcomes);
      expansion.total = later.total;
    } else if (!std::ranges::equal(expansion.outcomes, later.outcomes, is_alike)) {
      later_calls_->doubt_difference();
      throw WrongGuess();
    }
    expansion.steps += later.steps;
    expansion.bytes += later.bytes;
    first_->context.assumptions.add(later_->context.assumptions);
  }
  expansion.notes = notes_;
  expansion.notes.doubt_of_loops = first_->doubt_of(FaultKind::endless);
  expansion.notes.assumptions.add(first_->context.assumptions);
  if ((handling_ == Handling::by_value || seen_card_) && call_->source)
    expansion.notes.assumptions.conventions.insert(call_->has_made_up_cards ? Convention::cards_numbered
                                                                            : Convention::cards_laid_out);
  for (const std::string& name : first_->context.skipped_calls)
    expansion.notes.warnings.push_back(fmt::format("'{}' has no body here, and is taken not to spoil the seed.", name));
  if (endless_entry_) expansion.notes.scope += ", on its second call";
  return expansion;
} catch (const CardsSeen& look) {
  const bool tags_deck = mode_ == Mode::plain || mode_ == Mode::folded_loops;
  if (look.only && !seen_card_ && tags_deck && first_->can_leave_card_seen()) {
    seen_card_ = look.only;
    throw WrongGuess();
  }
  if (mode_ != Mode::plain) change_guess_of_observers();
  if (handling_ == Handling::by_value) refuse("its cards cannot be told apart", "");
  handling_ = Handling::by_value;
  throw WrongGuess();
}

}  // namespace shuffleproof::c
