#include "languages/c/interpreter/explore/call_machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "languages/c/interpreter/call/proposal.hpp"
#include "languages/c/interpreter/explore/slots.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

// What the explorer is charged, in its own steps.
constexpr std::uint64_t charge_per_step = 3;
constexpr std::uint64_t charge_per_outcome = 200;
constexpr std::uint64_t charge_per_message = 3000;

std::uint64_t bytes_of(const State& state) {
  std::uint64_t bytes = sizeof state + state.registers.size() * sizeof(Value) + state.frames.size() * sizeof(Frame) +
                        (state.objects.size() + state.globals.size()) * sizeof(ObjectSlot);
  const auto add = [&](const std::shared_ptr<Object>& object) {
    if (object.use_count() == 1) bytes += 2 * sizeof(Object) + object->cells.size() * sizeof(Cell);
  };
  for (const ObjectSlot& slot : state.objects) add(slot.object);
  std::ranges::for_each(state.globals, add);
  return bytes;
}

}  // namespace

bool CallMachine::can_leave_card_seen() const {
  return origin_.holder && !call_.has_made_up_cards && call_.cards > 2 && deck_.has_only_numbers() &&
         !deck_.has_equal_cards() && !deck_.is_sample();
}

Expansion CallMachine::start(State entry, Handling handling, std::optional<std::uint32_t> seen_card) {
  states_.clear();
  keys_ = {};
  handling_ = handling;
  seen_card_ = seen_card;
  context.observer = nullptr;
  context.skipped_calls = call_.skipped_calls;
  context.is_in_call = true;
  context.is_before_shuffle = context.may_skip_calls = false;
  context.lasting = later_ != nullptr ? &later_->lasting : nullptr;
  Memory memory(context, entry);
  try {
    call_.reach_shuffle(memory);
    take_cards(memory);
    if (observer != nullptr) observer->begin(memory, deck_, call_.until(limits::c_setup_steps));
    context.observer = observer;
  } catch (const Faulted& faulted) {
    return with_work({.outcomes = {{.arrival = arrival_at(faulted.fault)}}});
  }
  rehearse(entry);
  start_again_if_outgrown();
  // Rehearsals are not charged, as they are repeated.
  steps_charged_ = context.steps;
  return with_work({.outcomes = {{.arrival = follow(entry, in_order(call_.cards))[0].arrival}}});
}

void CallMachine::take_cards(Memory& memory) {
  deck_ = Deck(call_, origin_, context.unit.source.options.take);
  context.cards = {};
  const bool is_unseen =
      handling_ == Handling::unseen && call_.cards > 1 && (observer == nullptr || observer->wants_tags());
  if (origin_.holder) {
    if (origin_.is_at_first_draw) run(memory, call_.until(limits::c_setup_steps));
    const std::vector<Address> places = cards_of(memory, *origin_.holder);
    if (places.size() != call_.cards)
      memory.give_up(fmt::format("a call on {} cards could not be set up", call_.cards));
    deck_.learn_cards(memory, places, true);
    for (std::uint32_t card = 0; card < call_.cards && is_unseen; ++card) {
      if (card != seen_card_) deck_.tag(memory, places[card], card);
    }
    if (is_unseen && seen_card_) {
      context.cards.seen = seen_card_;
      memory.state.unborn.assign(call_.cards, false);
      memory.state.unborn[*seen_card_] = true;
    }
  } else if (!origin_.places.empty()) {
    State made = origin_.made;
    Memory at_end(context, made);
    deck_.learn_cards(at_end, origin_.places, false);
    if (is_unseen && deck_.has_only_numbers() && !deck_.is_sample()) memory.state.unborn.assign(call_.cards, true);
  }
  // Other cards in their place would not do, as the code may fail on equal ones alone.
  if (handling_ == Handling::by_value && deck_.has_equal_cards()) {
    memory.give_up(fmt::format("the code looks at its cards, and some of the {} are equal", call_.cards),
                   "-n checks a smaller deck of different cards");
  }
}

// A wrong guess costs all the exploring done so far. A few single paths bring most of them out for next to nothing.
void CallMachine::rehearse(const State& entry) {
  constexpr int paths = 2;
  for (int seed = 1; seed <= paths && context.steps < limits::c_rehearsal_steps; ++seed) {
    State state = entry;
    Memory memory(context, state);
    TrialDraws draws(seed);
    try {
      Stop stop = Stop::draw;
      while (draws.count() < limits::c_rehearsed_draws_per_card * (call_.cards + 10)) {
        stop = run(memory, call_.until(limits::c_trial_steps));
        if (stop != Stop::draw || context.steps > limits::c_rehearsal_steps) break;
        take_snapshot(memory);
        snapshot_.forget_the_rest(memory);
        answer_draw(memory, draws.next(*state.draw));
      }
      if (stop == Stop::end || stop == Stop::pause) final_order(memory);
    } catch (const Faulted&) {
      // The exploring will meet it too.
    } catch (const Undecided&) {
      // A fault outranks this, so the exploring looks for one, unless no path can do better.
      if (later_ != nullptr && later_->doubt() && seed == paths && call_.cards > trial_cards) throw;
    }
  }
}

Expansion CallMachine::resume(StateId id) { return expand(states_.at(id).state, states_.at(id).card_in_slot); }

Expansion CallMachine::expand(const State& from, const std::vector<Slot>& card_in_slot, const ValueTest& is_wanted) {
  const Draw draw = from.draw.value_or(Draw{});
  Expansion found{.total = static_cast<Weight>(draw.values().count),
                  .is_loop_test = draw.origin == Draw::Origin::loop_test};
  const auto answered = [&](std::optional<Exact> value) {
    State state = from;
    Memory memory(context, state);
    found.place = memory.place();
    answer_draw(memory, value);
    return follow(std::move(state), card_in_slot, is_wanted);
  };
  if (draw.has_chosen_bounds && found.total <= limits::c_few_values) {
    for (Exact value = draw.low; value <= draw.high; ++value) {
      const auto number = static_cast<std::int64_t>(value);
      if (!is_wanted || is_wanted(number)) found.outcomes.push_back({number, 1, std::move(answered(value)[0].arrival)});
    }
  } else if (const mpq_class ratio = weigh(draw, answered(std::nullopt), !context.unit.source.options.rand_max, found);
             ratio > 1) {
    context.assumptions.add({.allowance = Allowance{ratio, found.place.line}});
  }
  return with_work(std::move(found));
}

std::vector<Leaf> CallMachine::follow(State state, const std::vector<Slot>& card_in_slot, const ValueTest& is_wanted) {
  struct Branching {
    State state;
    Fork fork;
    std::size_t next = 0;
  };
  std::vector<Branching> branchings;
  std::vector<Leaf> leaves;
  while (true) {
    Memory memory(context, state);
    if (context.steps - steps_charged_ > limits::c_draw_steps) {
      memory.give_up(fmt::format("the cases of one draw take more than {} steps", limits::c_draw_steps),
                     "try a smaller n");
    }
    if (leaves.size() + branchings.size() > limits::c_draw_cases) {
      memory.give_up(fmt::format("the code treats more than {} values of one draw differently, too many to follow",
                                 limits::c_draw_cases));
    }
    const std::shared_ptr<const Domain> domain = state.domain;
    try {
      leaves.push_back({domain, advance(memory, card_in_slot)});
    } catch (const Faulted& faulted) {
      leaves.push_back({domain, arrival_at(faulted.fault)});
    } catch (Fork& fork) {
      branchings.push_back({std::move(memory.state), std::move(fork)});
    }
    for (; !branchings.empty(); branchings.pop_back()) {
      Branching& last = branchings.back();
      const std::vector<Case>& cases = last.fork.cases;
      // Each of many cases is likely to be one value, whose number is that of its leaf.
      while (last.next < cases.size() && is_wanted && cases.size() > 2 && !is_wanted(std::ssize(leaves)))
        leaves.push_back({cases[last.next++].domain,
                          {.kind = NodeKind::draw, .state = first_skipped + static_cast<StateId>(leaves.size())}});
      if (last.next < cases.size()) break;
    }
    if (branchings.empty()) return leaves;
    Branching& open = branchings.back();
    const Case& taken = open.fork.cases[open.next++];
    state = open.state;
    state.domain = taken.domain;
    state.note_settled({open.fork.term, taken.bits});
  }
}

// A fault that rests on a made-up value, other than the cards and their number, decides nothing.
std::optional<Problem> CallMachine::doubt_of(FaultKind kind) const {
  if (kind == FaultKind::seeding) return std::nullopt;
  if (std::optional<Problem> doubt = made_up_cause(call_, context)) return doubt;
  const bool looks_into_cards = handling_ == Handling::by_value &&
                                (context.indexes_by_card || !deck_.has_only_numbers() || deck_.has_several_fields());
  if (kind != FaultKind::card_lost && call_.has_made_up_cards && looks_into_cards)
    return Problem{
        context.unit.source.name, {}, "what is in the made-up cards", "let main lay out the deck, and leave out -n"};
  return std::nullopt;
}

Arrival CallMachine::arrival_at(const Fault& fault) const {
  if (const std::optional<Problem> doubt = doubt_of(fault.kind)) throw Undecided(resting_on(fault, *doubt));
  return {.kind = NodeKind::fault, .fault = fault};
}

Arrival CallMachine::advance(Memory& memory, const std::vector<Slot>& card_in_slot) {
  if (run_to_draw(memory) != Stop::draw) {
    std::vector<Slot> order = final_order(memory);
    if (arrive) return arrive(memory, nullptr, std::move(order));
    const auto result_size = static_cast<int>(order.size());
    return {.kind = NodeKind::end,
            .result_size = result_size,
            .move = move_between(card_in_slot, with_absent_cards(std::move(order), {}, card_in_slot))};
  }
  take_snapshot(memory);
  const auto make_compact = [&] {
    snapshot_.forget_the_rest(memory);
    memory.state.domain.reset();
    memory.state.settled = {};
  };
  if (arrive) {
    make_compact();
    return arrive(memory, &snapshot_, {});
  }
  std::vector<Slot> slots = with_absent_cards(snapshot_.cards(), memory.state, card_in_slot);
  const auto [id, is_new] = keys_.add(snapshot_.key());
  if (is_new) {
    const std::vector<Slot> lost(slots.begin() + std::ssize(snapshot_.cards()),
                                 slots.end() - std::ranges::count(memory.state.unborn, true));
    const std::size_t slot_of_seen = context.cards.seen ? deck_.place_of(memory, *context.cards.seen) : 0;
    make_compact();
    context.bytes += bytes_of(memory.state) + snapshot_.key().size();
    Stored& stored = states_.emplace_back(Stored{std::move(memory.state), {}, slot_of_seen});
    stored.fault = lasting_loss(stored.state, lost);
  }
  // So that a trace shows the card where it lies.
  if (context.cards.seen) std::rotate(slots.begin() + states_[id].slot_of_seen, slots.end() - 1, slots.end());
  if (is_new) states_[id].card_in_slot = slots;
  if (const std::optional<Fault>& fault = states_[id].fault) return arrival_at(*fault);
  return {.kind = NodeKind::draw, .state = id, .move = move_between(card_in_slot, slots)};
}

Stop CallMachine::run_to_draw(Memory& memory) {
  for (std::uint64_t steps = limits::c_trial_steps; steps <= limits::c_steps_between_draws; steps *= 8) {
    const Stop stop = run(memory, call_.until(steps));
    if (stop != Stop::step_limit) return stop;
    // A wrong guess about what the loop needs voids only this look at it. Any other comes up again, unchanged.
    for (bool has_looked = false; !has_looked;) {
      const std::vector<Keep> guessed = context.guesses->keep;
      try {
        look_for_cycle(memory.state);
        has_looked = true;
      } catch (const WrongGuess&) {
        if (context.guesses->keep == guessed) throw;
      }
    }
  }
  memory.give_up(fmt::format("this runs for more than {} steps without a draw", limits::c_steps_between_draws),
                 "check that the loop can end");
}

void CallMachine::look_for_cycle(State state) {
  Memory memory(context, state);
  Interner seen;
  for (const std::uint64_t last = context.steps + limits::c_trial_steps; context.steps < last;) {
    take_snapshot(memory);
    if (!seen.add(snapshot_.key()).is_new) {
      memory.fail(FaultKind::endless, "this loop can never end", "check its condition, and what changes in it");
    }
    snapshot_.forget_the_rest(memory);
    if (run(memory, call_.until(0)) != Stop::step_limit) return;
  }
}

void CallMachine::take_snapshot(Memory& memory) {
  deck_.tag_newborn(memory, false);
  if (context.observer != nullptr) context.observer->before_snapshot(memory);
  snapshot_.take(memory, call_.deck ? root_of(memory.state, deck_.sequence().path) : Value{});
}

std::vector<Slot> CallMachine::final_order(Memory& memory) {
  keep_result(memory, call_.body());
  deck_.tag_newborn(memory, true);
  memory.is_observed = context.observer != nullptr;
  std::vector<Slot> order = deck_.order(memory, arrive != nullptr);
  if (later_ != nullptr) later_->check_end(memory);
  // The program makes this very call with other values too.
  for (const std::uint32_t name : context.made_up_values_in_shuffle) {
    if (given_value(call_.record, context.unit.names[name]) == nullptr || !is_input(context.unit.names[name])) continue;
    throw Undecided(
        {context.unit.source.name,
         {call_.record.line},
         fmt::format("the shuffle depends on {}, of which only one value was tried", context.unit.names[name]),
         "take that value as a parameter, and give it with --set"});
  }
  return order;
}

// Following every path after a card has gone would take 2^n states, so one path to the end confirms the loss.
std::optional<Fault> CallMachine::lasting_loss(const State& from, const std::vector<Slot>& lost) {
  if (!can_confirm_losses_ || !deck_.has_tags() || deck_.is_sample() || lost.empty()) return std::nullopt;
  std::vector<Fault> losses;
  losses.reserve(lost.size());
  for (const Slot card : lost) losses.push_back(deck_.loss_of(context, card));
  State state = from;
  Memory memory(context, state);
  TrialDraws draws(1);
  try {
    can_confirm_losses_ = run_through_draws(memory, draws, call_.until(trial_steps(call_.cards))) != Stop::step_limit;
    if (!can_confirm_losses_) return std::nullopt;
    keep_result(memory, call_.body());
    for (std::size_t index = 0; index < losses.size(); ++index) {
      if (deck_.lacks(memory, lost[index])) return losses[index];
    }
  } catch (const Faulted&) {
    // It is found in its turn, with its own draws.
  }
  return std::nullopt;
}

void CallMachine::start_again_if_outgrown() {
  if (std::exchange(context.has_outgrown_guess, false)) throw WrongGuess();
}

Expansion CallMachine::with_work(Expansion expansion) {
  start_again_if_outgrown();
  expansion.steps = (context.steps - steps_charged_) * charge_per_step +
                    expansion.outcomes.size() * charge_per_outcome + charge_per_message;
  // The work on even the plainest shuffle grows with n^3, so a shoe of several packs is allowed more steps.
  if (call_.cards <= limits::c_shoe_cards && states_.size() <= std::size_t{8} * call_.cards)
    expansion.steps /= std::max<std::uint32_t>(1, call_.cards / limits::c_cards_per_graph_steps);
  steps_charged_ = context.steps;
  expansion.bytes = std::exchange(context.bytes, 0);
  return expansion;
}

}  // namespace shuffleproof::c
