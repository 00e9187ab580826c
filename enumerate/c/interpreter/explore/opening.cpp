#include "enumerate/c/interpreter/explore/opening.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "enumerate/c/interpreter/explore/second_call.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

// Calls the shuffle twice, to tell a constant seed that is given on each call from one that is given once.
std::optional<Fault> check_seeding(Context& outer, const Setting& setting, std::uint32_t cards) {
  Context context(outer.unit);
  context.is_in_shuffle = true;
  ConstantSeeds& seeds = context.constant_seeds;
  seeds.phase = ConstantSeeds::Phase::recorded;
  outer.constant_seeds = {ConstantSeeds::Phase::unexplained};
  Dice dice(1);
  const auto ends_after_drawing = [&](State& state) {
    Memory memory(context, state);
    const std::uint64_t draws = seeds.draws;
    return play(memory, dice, {.steps = trial_steps(cards)}) == Stop::end && seeds.draws > draws;
  };
  bool is_second_call = false;
  try {
    State state = setting.state;
    if (!ends_after_drawing(state)) return std::nullopt;
    is_second_call = true;
    const std::size_t first_seeds = seeds.seen.size();
    State again = called_again(state, setting.state);
    bool has_drawn = false;
    try {
      has_drawn = ends_after_drawing(again);
    } catch (const Faulted& faulted) {
      if (faulted.fault.kind == FaultKind::seeding) throw;
    }
    again = entered_again(state, setting.state);
    if ((has_drawn || ends_after_drawing(again)) && seeds.seen.size() == first_seeds) {
      outer.constant_seeds = {ConstantSeeds::Phase::first_only, seeds.seen};
    }
  } catch (const Faulted& faulted) {
    // Any other fault, the exploring finds with its draws.
    if (faulted.fault.kind == FaultKind::seeding && (is_second_call || !seeds.seen.empty())) return faulted.fault;
    if (!is_second_call) outer.constant_seeds = {ConstantSeeds::Phase::first_only, seeds.seen};
  } catch (const Undecided&) {
    // And so it does what is not modelled.
  }
  return std::nullopt;
}

class Opener {
 public:
  Opener(Context& context, const Plan& plan, Opening& opening, Handling handling)
      : context_(context),
        plan_(plan),
        setting_(opening.setting),
        deck_(opening.deck),
        cards_(deck_.sequence().length),
        is_unseen_(handling == Handling::unseen && cards_ > 1) {}

  void run() {
    Memory memory(context_, setting_.state);
    const Setting at_entry = setting_;
    if (plan_.source) take_given(memory, cards_of(memory, setting_.sequences[*plan_.source]));
    if (deck_.sequence().outlives_call) detach_root(memory, at_entry, deck_.sequence().path);
    if (plan_.source) return;
    play_to_ends();
    if (!take_at_first_draw()) take_from_an_end();
  }

 private:
  void take_given(Memory& memory, const std::vector<Address>& places) {
    if (places.size() != cards_) memory.give_up(fmt::format("a call on {} cards could not be set up", cards_));
    deck_.learn_cards(memory, places, true);
    for (std::uint32_t card = 0; card < cards_ && is_unseen_; ++card) deck_.tag(memory, places[card], card);
  }

  // For a function that makes its own cards, a few runs show which they are.
  void play_to_ends() {
    constexpr int plays = 4;
    for (int seed = 1; seed <= plays; ++seed) {
      Context context(context_.unit);
      State state = setting_.state;
      Memory memory(context, state);
      Dice dice(seed);
      try {
        if (play(memory, dice, setting_.until(trial_steps(cards_))) == Stop::tired) continue;
        keep_result(memory, setting_.body());
      } catch (const Faulted&) {
        continue;
      } catch (const Undecided&) {
        continue;
      }
      ends_.push_back(cards_in(row_of(memory, deck_.sequence()), deck_.sequence()));
      if (count_different(ends_.back()) == cards_ && ends_.back().size() == cards_) good_end_ = std::move(state);
    }
    const std::size_t own_length = plan_.setting.sequences[plan_.deck].length;
    if (!ends_.empty() && cards_ != own_length &&
        std::ranges::all_of(ends_, [&](const auto& end) { return end.size() == own_length; })) {
      throw Undecided(fmt::format("{}: the code makes {} cards of its own, whatever it is given; leave out -n",
                                  context_.unit.source.name, own_length));
    }
  }

  // It may lay them all out before it draws, in the deck or in a pool from which it deals.
  bool take_at_first_draw() {
    State state = setting_.state;
    Memory memory(context_, state);
    try {
      if (c::run(memory, setting_.until(limits::c_setup_steps)) != Stop::draw) return false;
    } catch (const Faulted&) {
      return false;
    }
    std::vector<Sequence> sequences{deck_.sequence()};
    sequences.insert(sequences.end(), setting_.sequences.begin(), setting_.sequences.end());
    for (Sequence& sequence : sequences) {
      const Path& path = sequence.path;
      const bool is_constant = path.root == Path::Root::global && context_.unit.program.global(path.id).is_constant;
      if (is_constant || sequence.card->size != deck_.sequence().card->size ||
          sequence.card->form != deck_.sequence().card->form)
        continue;
      sequence.length = cards_;
      const std::vector<Print> prints = cards_in(row_of(memory, sequence), sequence);
      const std::size_t different = count_different(prints);
      const auto is_dealt = [&](const std::vector<Print>& end) { return is_reordering(end, prints); };
      const bool is_whole_deck = &sequence == sequences.data() && different == cards_ && !good_end_;
      if (prints.size() != cards_ || different == 1 || !(is_whole_deck || std::ranges::any_of(ends_, is_dealt)))
        continue;
      take_given(memory, cards_of(memory, sequence));
      setting_.state = std::move(state);
      return true;
    }
    return false;
  }

  void take_from_an_end() {
    if (!good_end_) {
      const auto is_alike = [&](const std::vector<Print>& end) {
        return is_reordering(end, ends_[0]) && count_different(end) > 1;
      };
      if (ends_.size() < 2 || cards_ < 3 || ends_[0] == ends_[1] || !std::ranges::all_of(ends_, is_alike)) return;
      throw Undecided(fmt::format("{}: some of the cards that it makes are equal, so their orders cannot be told apart",
                                  context_.unit.source.name));
    }
    Memory memory(context_, *good_end_);
    std::vector<Address> places = cards_of(memory, deck_.sequence());
    const std::vector<Field> fields = deck_.sequence().fields();
    std::ranges::sort(places, {}, [&](Address place) { return print_of(memory, place, fields); });
    deck_.learn_cards(memory, places, false);
    if (is_unseen_ && deck_.has_only_numbers()) setting_.state.unborn.assign(cards_, true);
  }

  Context& context_;
  const Plan& plan_;
  Setting& setting_;
  Deck& deck_;
  std::uint32_t cards_;
  bool is_unseen_;
  std::vector<std::vector<Print>> ends_;
  std::optional<State> good_end_;  // where the deck has n different cards
};

Opening open_with(Context& context, const Plan& plan, std::uint32_t cards, Handling handling) {
  const SizedSetting sized = setting_for(context.unit, plan, cards);
  return until_right([&] {
    Opening opening{sized.setting,
                    {sized.setting.sequences[plan.deck], plan.overwritten, plan.function->line},
                    {},
                    sized.has_made_up_cards};
    context.is_in_shuffle = plan.function->name != "main";
    context.constant_seeds = {ConstantSeeds::Phase::unexplained};
    if (context.is_in_shuffle) opening.seeding_fault = check_seeding(context, opening.setting, cards);
    if (context.is_in_shuffle) opening.warning = check_second_call(context.unit, plan, opening.setting, handling);
    if (!opening.seeding_fault) Opener(context, plan, opening, handling).run();
    return opening;
  });
}

}  // namespace

Opening open_size(Context& context, const Plan& plan, std::uint32_t cards, Handling handling) {
  try {
    Opening opening = open_with(context, plan, cards, handling);
    // Other cards in their place would not do, as the code may fail on equal ones alone.
    if (handling == Handling::unseen || !opening.deck.has_equal_cards()) return opening;
  } catch (const Faulted& faulted) {
    throw Undecided(fmt::format("{}: a call on {} cards could not be set up: {}", context.unit.source.name, cards,
                                faulted.fault.cause));
  }
  throw Undecided(fmt::format(
      "{}: the code looks at its cards, and some of the {} are equal; -n checks a smaller deck of different cards",
      context.unit.source.name, cards));
}

}  // namespace shuffleproof::c
