// Finds the sequence from which the cards of a deck come, by giving each candidate other cards.
#include <algorithm>
#include <array>

#include "languages/c/interpreter/deck/survey.hpp"

namespace shuffleproof::c {
namespace {

// By field: whether the deck ends the same when the candidate is given other cards. None if no call ends.
std::optional<std::vector<bool>> independent_fields(Unit& unit, const Plan& plan, std::size_t candidate) {
  const Sequence& deck = plan.cards();
  std::array<Setting, 2> settings{plan.setting, plan.setting};
  for (const std::uint32_t shift : {0, 1}) {
    Context context(unit);
    Memory memory(context, settings[shift].state);
    const Sequence& sequence = plan.setting.sequences[candidate];
    const std::vector<Address> places = cards_of(memory, sequence);
    for (std::uint32_t index = 0; index < places.size(); ++index) {
      invent_card(memory, places[(index + shift) % places.size()], sequence.fields(), {index + 1, true});
    }
  }
  std::optional<std::vector<bool>> independent;
  for (int seed = 1; seed <= plays_per_trial; ++seed) {
    const std::array<Play, 2> plays{play_once(unit, settings[0], seed), play_once(unit, settings[1], seed)};
    if (!plays[0].has_ended || !plays[1].has_ended) continue;
    const std::vector<Print> first = cards_in(plays[0].after[plan.deck], deck);
    const std::vector<Print> second = cards_in(plays[1].after[plan.deck], deck);
    if (!independent) independent.emplace(deck.fields().size(), true);
    for (std::size_t card = 0; card < std::min(first.size(), second.size()); ++card) {
      for (std::size_t field = 0; field < first[card].size(); ++field) {
        if (first[card][field] != second[card][field] || first[card][field].empty()) (*independent)[field] = false;
      }
    }
    if (std::ranges::count(*independent, true) == 0) break;
  }
  return independent;
}

}  // namespace

void find_source(Unit& unit, Plan& plan, const Trial& trial) {
  const std::vector<Sequence>& all = plan.setting.sequences;
  const Sequence& deck = all[plan.deck];
  std::vector<std::size_t> candidates;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const Path& path = all[index].path;
    const bool is_constant = path.root == Path::Root::global && unit.program.global(path.id).is_constant;
    const bool is_given = path.root == Path::Root::parameter || (path.root == Path::Root::global && !plan.is_main());
    const std::vector<Print> cards = cards_in(trial.before[index], all[index]);
    const bool is_like_deck =
        all[index].card->size == deck.card->size && all[index].fields().size() == deck.fields().size();
    if (!is_given || is_constant || !is_like_deck || cards.empty() || (cards.size() > 1 && count_different(cards) == 1))
      continue;
    candidates.insert(index == plan.deck ? candidates.begin() : candidates.end(), index);
  }
  plan.overwritten.assign(deck.fields().size(), false);
  for (const std::size_t candidate : candidates) {
    Context context(unit);
    State state = plan.setting.state;
    Memory memory(context, state);
    if (cards_of(memory, all[candidate]).empty()) continue;
    const std::optional<std::vector<bool>> independent =
        all[candidate].length > 1 ? independent_fields(unit, plan, candidate) : std::nullopt;
    if (independent && std::ranges::count(*independent, false) == 0) continue;
    plan.source = candidate;
    // In a copy, a field that does not come along has been forgotten.
    if (independent && candidate == plan.deck) plan.overwritten = *independent;
    return;
  }
}

}  // namespace shuffleproof::c
