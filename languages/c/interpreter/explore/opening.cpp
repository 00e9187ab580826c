#include "languages/c/interpreter/explore/opening.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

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
    if (plan_.source) take_given(memory, cards_of(memory, setting_.sequences[*plan_.source]));
    if (deck_.sequence().outlives_call) detach_root(memory, deck_.sequence().path);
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
      if (play_quietly(memory, dice, setting_.until(trial_steps(cards_))).value_or(Stop::tired) == Stop::tired)
        continue;
      keep_result(memory, setting_.body());
      ends_.push_back(prints_of(memory, deck_.sequence()));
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
      const std::vector<Print> prints = prints_of(memory, sequence);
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

// A second call that hangs or draws nothing cannot be fair, so it is explored in place of the first.
void heed(const SecondCall& second, Opening& opening, const Plan& plan, const Unit& unit) {
  if (second.difference == Difference::none) return;
  const bool faults = second.difference == Difference::faults;
  const std::string cause =
      faults ? second.fault.cause
             : fmt::format(
                   "a second call of '{}' depends on what the first leaves behind; reset the static, global or "
                   "member variables that it changes",
                   plan.function->name);
  if (second.occurs == Occurs::not_seen) {
    opening.warning = fmt::format("the verdict is about the first call of '{}': {}", plan.function->name, cause);
  } else if (second.occurs == Occurs::perhaps) {
    opening.doubt = placed(unit, plan, fmt::format("main may call '{}' again, and {}", plan.function->name, cause));
  } else if (faults) {
    opening.fault = second.fault;
  } else {
    if (second.difference != Difference::draws_nothing) opening.doubt = placed(unit, plan, cause);
    if (second.difference == Difference::other) return;
    opening.setting.state = second.entry;
    opening.is_second_call = true;
    opening.warning = cause;
  }
}

Opening open_with(Context& context, const Plan& plan, std::uint32_t cards, Handling handling) {
  const SizedSetting sized = setting_for(context.unit, plan, cards);
  return until_right([&] {
    Opening opening{sized.setting,
                    {sized.setting.sequences[plan.deck], plan.overwritten, plan.function->line},
                    handling,
                    sized.has_made_up_cards,
                    plan.doubt};
    const SecondCall second = second_call_of(context.unit, plan, sized.setting, handling);
    context.is_in_shuffle = !plan.is_main();
    context.constant_seeds = second.seeds;
    heed(second, opening, plan, context.unit);
    const bool hangs = opening.is_second_call && second.difference == Difference::runs_on;
    if (!opening.fault && !hangs) Opener(context, plan, opening, handling).run();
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
