#include "languages/c/interpreter/explore/machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "languages/c/interpreter/explore/notes.hpp"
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

template <class Action>
auto SizedMachine::with_cards_as_needed(const Action& action) {
  try {
    return action();
  } catch (const CardsSeen&) {
    if (handling_ == Handling::by_value)
      throw Undecided(context_.unit.source.name + ": its cards cannot be told apart");
    handling_ = Handling::by_value;
    opening_.reset();
    throw WrongGuess();
  }
}

Expansion SizedMachine::start() {
  Expansion expansion = until_right([&] {
    return with_cards_as_needed([&] {
      states_.clear();
      keys_ = {};
      if (!opening_) opening_ = open_size(context_, plan_, cards_, handling_);
      if (opening_->fault)
        return Expansion{.outcomes = {{.arrival = {.kind = NodeKind::fault, .fault = *opening_->fault}}}};
      rehearse();
      // Rehearsals are not charged, as they are repeated.
      steps_charged_ = context_.steps;
      return Expansion{.outcomes = {{.arrival = follow(opening_->setting.state, in_order(cards_))[0].arrival}}};
    });
  });
  add_notes_and_work(expansion);
  return expansion;
}

// A wrong guess costs all the exploring done so far. A few single paths bring most of them out for next to nothing.
void SizedMachine::rehearse() {
  constexpr int paths = 2;
  for (int seed = 1; seed <= paths && context_.steps < limits::c_rehearsal_steps; ++seed) {
    State state = opening_->setting.state;
    Memory memory(context_, state);
    Dice dice(seed);
    try {
      Stop stop = Stop::draw;
      for (std::uint64_t draws = 0; draws < limits::c_rehearsed_draws_per_card * (cards_ + 10); ++draws) {
        stop = run(memory, opening_->setting.until(limits::c_trial_steps));
        if (stop != Stop::draw || context_.steps > limits::c_rehearsal_steps) break;
        take_snapshot(memory);
        snapshot_.forget_the_rest(memory);
        answer_draw(memory, dice.roll(*state.draw));
      }
      if (stop == Stop::end || stop == Stop::pause) final_order(memory);
    } catch (const Faulted&) {
      // The exploring will meet it too.
    } catch (const Undecided&) {
      // Or something that matters more.
    }
  }
}

Expansion SizedMachine::resume(StateId id) {
  Expansion expansion = with_cards_as_needed([&] {
    Stored& stored = states_.at(id);
    const Draw draw = stored.state.draw.value_or(Draw{});
    Expansion found{Memory(context_, stored.state).place(), static_cast<Weight>(draw.values().count)};
    const auto answered = [&](std::optional<Exact> value) {
      State state = stored.state;
      Memory memory(context_, state);
      answer_draw(memory, value);
      return follow(std::move(state), stored.card_in_slot);
    };
    if (draw.has_chosen_bounds && found.total <= limits::c_few_values) {
      for (Exact value = draw.low; value <= draw.high; ++value) {
        found.outcomes.push_back({static_cast<std::int64_t>(value), 1, std::move(answered(value)[0].arrival)});
      }
      return found;
    }
    Weighed weighed =
        weigh(draw, answered(std::nullopt), context_.unit.source.options.rand_max ? Evening::off : Evening::on);
    if (weighed.evened_out.exceeds(worst_.unevenness)) worst_ = {weighed.evened_out, found.place.line};
    found.total = weighed.total;
    found.outcomes = std::move(weighed.outcomes);
    return found;
  });
  add_notes_and_work(expansion);
  return expansion;
}

std::vector<Leaf> SizedMachine::follow(State state, const std::vector<Slot>& card_in_slot) {
  struct Branching {
    State state;
    Fork fork;
    std::size_t next = 0;
  };
  std::vector<Branching> branchings;
  std::vector<Leaf> leaves;
  while (true) {
    Memory memory(context_, state);
    if (context_.steps - steps_charged_ > limits::c_draw_steps) {
      memory.give_up(
          fmt::format("the cases of one draw take more than {} steps; try a smaller n", limits::c_draw_steps));
    }
    if (leaves.size() + branchings.size() > limits::c_draw_cases) {
      memory.give_up(fmt::format("the code tells more than {} values of one draw apart", limits::c_draw_cases));
    }
    const std::shared_ptr<const Domain> domain = state.domain;
    try {
      leaves.push_back({domain, advance(memory, card_in_slot)});
    } catch (const Faulted& faulted) {
      doubt(faulted.fault);
      leaves.push_back({domain, {.kind = NodeKind::fault, .fault = faulted.fault}});
    } catch (Fork& fork) {
      branchings.push_back({std::move(memory.state), std::move(fork)});
    }
    while (!branchings.empty() && branchings.back().next == branchings.back().fork.cases.size()) branchings.pop_back();
    if (branchings.empty()) return leaves;
    Branching& open = branchings.back();
    const Case& taken = open.fork.cases[open.next++];
    state = open.state;
    state.domain = taken.domain;
    state.note_settled({open.fork.term, taken.bits});
  }
}

// A fault that may come from how the call was made up, and not from the code, decides nothing.
void SizedMachine::doubt(const Fault& fault) const {
  const std::string place = fmt::format("{}:{}", context_.unit.source.name, fault.place.line);
  if (fault.kind != FaultKind::out_of_bounds) return;
  if (opening_->has_made_up_cards && context_.indexes_by_card && handling_ == Handling::by_value) {
    throw Undecided(place +
                    ": a card serves as an index, and the cards made up for this size do not fit; let main "
                    "lay out the deck, and leave out -n");
  }
  if (plan_.size.is_guess && plan_.size.own == cards_) {
    throw Undecided(place + ": the size of the deck is not plain; add a main that calls the shuffle");
  }
}

Arrival SizedMachine::advance(Memory& memory, const std::vector<Slot>& card_in_slot) {
  if (run_to_draw(memory) != Stop::draw)
    return {.kind = NodeKind::end, .move = move_between(card_in_slot, final_order(memory))};
  take_snapshot(memory);
  const std::vector<Slot> slots = with_absent_cards(snapshot_.cards(), memory.state, card_in_slot);
  const auto [id, is_new] = keys_.add(snapshot_.key());
  if (is_new) {
    const std::size_t cards_present = snapshot_.cards().size();
    snapshot_.forget_the_rest(memory);
    memory.state.domain.reset();
    memory.state.settled = {};
    context_.bytes += bytes_of(memory.state) + snapshot_.key().size();
    Stored& stored = states_.emplace_back(Stored{std::move(memory.state), slots});
    stored.fault = lasting_loss(stored, cards_present);
  }
  if (const std::optional<Fault>& fault = states_[id].fault) return {.kind = NodeKind::fault, .fault = *fault};
  return {.kind = NodeKind::draw, .state = id, .move = move_between(card_in_slot, slots)};
}

Stop SizedMachine::run_to_draw(Memory& memory) {
  for (std::uint64_t steps = limits::c_trial_steps; steps <= limits::c_steps_between_draws; steps *= 8) {
    const Stop stop = run(memory, opening_->setting.until(steps));
    if (stop != Stop::tired) return stop;
    look_for_cycle(memory.state);
  }
  memory.give_up(fmt::format("this runs for more than {} steps without a draw; check that the loop can end",
                             limits::c_steps_between_draws));
}

void SizedMachine::look_for_cycle(State state) {
  Memory memory(context_, state);
  Interner seen;
  for (const std::uint64_t last = context_.steps + limits::c_trial_steps; context_.steps < last;) {
    take_snapshot(memory);
    if (!seen.add(snapshot_.key()).is_new) {
      memory.fail(FaultKind::endless, "this loop can never end; check its condition, and what changes in it");
    }
    snapshot_.forget_the_rest(memory);
    if (run(memory, opening_->setting.until(0)) != Stop::tired) return;
  }
}

void SizedMachine::take_snapshot(Memory& memory) {
  opening_->deck.tag_newborn(memory, false);
  snapshot_.take(memory, root_of(memory.state, opening_->deck.sequence().path));
}

std::vector<Slot> SizedMachine::final_order(Memory& memory) {
  if (opening_->doubt) throw Undecided(*opening_->doubt);
  keep_result(memory, opening_->setting.body());
  opening_->deck.tag_newborn(memory, true);
  return opening_->deck.order(memory);
}

// Following every path after a card has gone would take 2^n states, so one path to the end confirms the loss.
std::optional<Fault> SizedMachine::lasting_loss(const Stored& stored, std::size_t cards_present) {
  const std::size_t unborn = std::ranges::count(stored.state.unborn, true);
  if (!can_confirm_losses_ || !opening_->deck.has_tags() || cards_present + unborn == cards_) return std::nullopt;
  std::vector<Fault> losses;
  for (std::size_t slot = cards_present; slot < cards_ - unborn; ++slot) {
    losses.push_back(opening_->deck.loss_of(context_, stored.card_in_slot[slot]));
  }
  State state = stored.state;
  Memory memory(context_, state);
  Dice dice(1);
  try {
    can_confirm_losses_ = play(memory, dice, opening_->setting.until(trial_steps(cards_))) != Stop::tired;
    if (!can_confirm_losses_) return std::nullopt;
    keep_result(memory, opening_->setting.body());
    for (std::size_t index = 0; index < losses.size(); ++index) {
      if (opening_->deck.lacks(memory, stored.card_in_slot[cards_present + index])) return losses[index];
    }
  } catch (const Faulted&) {
    // It is found in its turn, with its own draws.
  }
  return std::nullopt;
}

void SizedMachine::add_notes_and_work(Expansion& expansion) {
  expansion.steps = (context_.steps - steps_charged_) * charge_per_step +
                    expansion.outcomes.size() * charge_per_outcome + charge_per_message;
  steps_charged_ = context_.steps;
  expansion.bytes = std::exchange(context_.bytes, 0);
  expansion.notes = notes_on(context_, plan_, *opening_, worst_);
}

}  // namespace shuffleproof::c
