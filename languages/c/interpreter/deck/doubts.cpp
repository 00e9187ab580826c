// The cases in which what was found may not be the deck, so that no verdict on it could be trusted.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "languages/c/interpreter/deck/survey.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

bool may_be_another_deck(const Finding& finding) {
  const Setting& setting = finding.staged.setting;
  const bool has_unseen_result = setting.sequences[0].path.root == Path::Root::result && !finding.likeness.is_result &&
                                 std::ranges::none_of(finding.trial.plays, &Play::has_ended);
  if (has_unseen_result) return true;
  if (finding.likeness.has_changed) return !finding.likeness.is_mostly_different && !finding.is_shuffled;
  return finding.best.size() > 1 || setting.body().result_type->size > pointer_size || !setting.pauses.empty();
}

// Whether each call uses up a full deck, and prints or returns what may be its cards.
bool is_dealt_out(const Plan& plan, const Finding& finding) {
  const Sequence& deck = plan.cards();
  const std::vector<Print> before = cards_in(finding.trial.before[plan.deck], deck);
  const bool returns_card = plan.setting.pauses.empty() && plan.setting.body().result_type->size >= deck.card->size;
  return count_different(before) > 1 && std::ranges::all_of(finding.trial.plays, [&](const Play& play) {
           return play.has_ended && (play.has_printed || returns_card) &&
                  !is_reordering(cards_in(play.after[plan.deck], deck), before);
         });
}

// Whether a global or a member has the name of this local.
bool hides_another(Unit& unit, const Plan& plan, const Sequence& local) {
  const auto is_hidden = [&](const Sequence& other) { return other.outlives_call && other.name == local.name; };
  const auto is_hidden_global = [&](ObjectId id) {
    const Variable& global = unit.program.global(id).variable;
    return global.type != nullptr && global.name == local.name.substr(0, local.name.find('.'));
  };
  return std::ranges::any_of(plan.setting.sequences, is_hidden) ||
         std::ranges::any_of(unit.program.users_functions(), [&](Function* function) {
           return std::ranges::any_of(unit.program.mentions(*function).globals, is_hidden_global);
         });
}

void check_draws(Unit& unit, const Plan& plan, const Trial& trial) {
  const Play& first = trial.plays[0];
  const bool lacks_draws = std::ranges::none_of(trial.plays, &Play::draws) && plan.cards().length > 2;
  if (first.obstacle && (lacks_draws || !plan.cards().outlives_call)) throw Undecided(*first.obstacle);
  if (!lacks_draws || !first.has_ended) return;
  give_up(unit, plan,
          fmt::format("'{}' made no draw on {} cards; check its loop, or if it has a generator of its own, "
                      "declare that with --random 'myrand(k)=0..k-1'",
                      plan.function->name, plan.cards().length));
}

// Why the caller may never see the order that the deck is given.
std::optional<std::string> why_unseen(Unit& unit, const Plan& plan, const Finding& finding) {
  const Sequence& deck = plan.cards();
  const std::string& function = plan.function->name;
  if (!deck.outlives_call && deck.path.root == Path::Root::parameter) {
    return fmt::format(
        "'{0}' takes '{1}' by value, so its caller's deck never changes; pass it by reference, or "
        "judge the copy with --deck {1}",
        function, deck.name);
  }
  if (!deck.outlives_call && plan.source) {
    return fmt::format(
        "'{0}' shuffles a copy in '{1}' and leaves '{2}' as it was; copy the cards back, or judge the copy "
        "with --deck {1}",
        function, deck.name, plan.sized().name);
  }
  if (is_dealt_out(plan, finding) && unit.source.options.function.empty()) {
    return fmt::format(
        "'{}' seems to deal the cards of '{}' out, and not to shuffle them; if that is its deck, say so with --deck",
        function, deck.name);
  }
  if (deck.path.root == Path::Root::local && hides_another(unit, plan, deck)) {
    return fmt::format(
        "'{0}' shuffles a local '{1}', which hides another '{1}' that stays as it was; remove the "
        "local's declaration, or judge it with --deck {1}",
        function, deck.name);
  }
  return std::nullopt;
}

// A vector, a pointer to numbers, or a struct with a long array, as a player has a hand.
bool may_be_row(const Type& card) {
  const auto holds_row = [](const Member& member) {
    return is_long_row(*member.type) || member.type->form == Form::vector;
  };
  if (card.form == Form::pointer) return card.element->form == Form::integer;
  return card.form == Form::vector || (!card.is_library && std::ranges::any_of(card.members, holds_row));
}

// An element that never moves may be a fault of the shuffle, or may be no card at all.
std::optional<std::string> why_not_all_cards(const Plan& plan, const Finding& finding) {
  const Sequence& deck = plan.cards();
  const bool is_torn = finding.likeness.has_changed && !finding.is_shuffled;
  if (is_torn && may_be_row(*deck.card)) {
    return fmt::format(
        "the elements of '{}' may be rows of cards, and a table of this kind is not modelled; keep the cards in one "
        "array",
        deck.name);
  }
  if (is_torn && plan.has_made_up_cards && is_long_row(*deck.card)) {
    return fmt::format("the cards of '{}' may be its rows or its entries; add a main that fills it and calls '{}'",
                       deck.name, plan.function->name);
  }
  if (!finding.is_shuffled || plan.source != plan.deck || deck.length < 3) return std::nullopt;
  const auto stays = [&](std::size_t element) { return !finding.trial.has_changed(plan.deck, deck.first + element); };
  if (deck.is_contiguous() && deck.counts.empty() && stays(deck.length - 1) &&
      is_end_mark(cards_in(finding.trial.before[plan.deck], deck).back())) {
    return fmt::format("the last element of '{}' never moves, and may only mark its end; pass the number of cards",
                       deck.name);
  }
  if (deck.holder == Holder::chain && deck.first == 0 && stays(0)) {
    return fmt::format(
        "the first node of '{}' never moves, and may be a dummy; if it is, add a main that gives it the value -1",
        deck.name);
  }
  // With no main to fill it, an array may be larger than its deck, or be counted from 1.
  const bool has_one_size = !finding.staged.was_sized[plan.deck] || deck.capacity > 0 || finding.is_guessed(plan.deck);
  const bool has_spare_places =
      stays(0) || (stays(deck.length - 1) && stays(deck.length - 2) && stays(deck.length - 3));
  if (plan.has_made_up_cards && has_one_size && deck.counts.empty() && has_spare_places) {
    return fmt::format(
        "some places of '{}' never change, and may hold no cards; add a main that fills the deck and "
        "calls '{}'",
        deck.name, plan.function->name);
  }
  return std::nullopt;
}

// Whether the function lays out more cards than it gives back, and leaves the same ones out each time.
std::optional<std::string> why_cards_are_dropped(Unit& unit, const Plan& plan, const Finding& finding) {
  const Sequence& deck = plan.cards();
  if (plan.source || !finding.is_shuffled || !deck.counts.empty()) return std::nullopt;
  const auto ended = std::ranges::find(finding.trial.plays, true, &Play::has_ended);
  std::vector<Print> dealt = cards_in(ended->after[plan.deck], deck);
  std::ranges::sort(dealt);
  return until_right([&]() -> std::optional<std::string> {
    Context context(unit);
    State state = plan.setting.state;
    Memory memory(context, state);
    try {
      if (run(memory, plan.setting.until(limits::c_setup_steps)) != Stop::draw) return std::nullopt;
    } catch (const Faulted&) {
      return std::nullopt;
    }
    for (const Sequence& pool : plan.setting.sequences) {
      if (pool.path.root != Path::Root::local || pool.path == deck.path || pool.card->size != deck.card->size) continue;
      const Row row = row_of(memory, pool);
      std::set<Print> made;
      for (std::size_t place = 0; place < row.size(); ++place) {
        const Print& card = row.prints[place];
        if (std::ranges::binary_search(dealt, card) || !(row.blank[place] || is_end_mark(card))) made.insert(card);
      }
      if (made.size() <= dealt.size() || !std::ranges::includes(made, dealt)) continue;
      return fmt::format(
          "'{}' has {} cards, and the same {} of them end in '{}' each time; check the bounds of the loops", pool.name,
          made.size(), dealt.size(), deck.name);
    }
    return std::nullopt;
  });
}

}  // namespace

void check_deck(Unit& unit, Plan& plan, const Finding& finding) {
  check_draws(unit, plan, finding.trial);
  if (unit.source.options.deck.empty()) {
    if (const std::optional<std::string> cause = why_unseen(unit, plan, finding)) give_up(unit, plan, *cause);
    if (const std::optional<std::string> cause = why_cards_are_dropped(unit, plan, finding))
      plan.doubt = placed(unit, plan, *cause);
    if (may_be_another_deck(finding)) {
      plan.doubt = placed(unit, plan,
                          fmt::format("'{}' was not seen to shuffle anything; if '{}' is its deck, say so with --deck",
                                      plan.function->name, plan.cards().name));
    }
  }
  if (const std::optional<std::string> cause = why_not_all_cards(plan, finding)) give_up(unit, plan, *cause);
}

std::string doubt_about(const Unit& unit, const Plan& plan, const Sequel& sequel) {
  const std::string remedy = plan.setting.pauses.empty()
                                 ? fmt::format("--function {} judges the shuffle alone", plan.function->name)
                                 : "put the shuffle in a function of its own, and name that with --function";
  if (sequel.treatment == Treatment::redraws)
    return placed(unit, plan, "the caller shuffles again if it does not like the cards; " + remedy);
  if (sequel.treatment == Treatment::discards)
    return placed(unit, plan, "the program never uses the cards that this shuffles, which may be a copy; " + remedy);
  return fmt::format("{}:{}: this {} after the shuffle and before any is shown; {}", unit.source.name, sequel.line,
                     sequel.treatment == Treatment::spoils ? "writes over cards" : "moves cards by their values",
                     remedy);
}

}  // namespace shuffleproof::c
