#include "languages/c/interpreter/deck/treatment.hpp"

#include <algorithm>
#include <set>

#include "languages/c/interpreter/deck/trial.hpp"

namespace shuffleproof::c {
namespace {

// Whether every run ends alike, or with one range of three cards or more in order.
bool ends_in_order(const std::vector<Tail>& tails) {
  const auto ends_alike = [&](const Tail& tail) { return tail.after == tails[0].after; };
  if (std::ranges::is_sorted(tails[0].after) && std::ranges::all_of(tails, ends_alike)) return true;
  std::set<std::size_t> places;
  for (const Tail& tail : tails) {
    for (const std::size_t place : tail.changed_places()) places.insert(place);
  }
  return places.size() > 2 && std::ranges::all_of(tails, [&](const Tail& tail) {
           const auto range = std::span(tail.after).subspan(*places.begin(), *places.rbegin() + 1 - *places.begin());
           return std::ranges::is_sorted(range) || std::ranges::is_sorted(range, std::greater{});
         });
}

// Whether every run puts the same card in one place, and that is no mark for a card that has been dealt.
bool plants_a_card(const std::vector<Tail>& tails) {
  const Tail& first = tails[0];
  const std::vector<std::size_t> places = first.changed_places();
  const Print& card = first.after[places[0]];
  return tails.size() > 1 && 2 * places.size() <= first.after.size() && std::ranges::count(first.before, card) > 0 &&
         !is_end_mark(card) &&
         std::ranges::all_of(tails, [&](const Tail& tail) { return tail.after[places[0]] == card; });
}

// Whether draws move most of the cards, as a second shuffle does and a deal does not.
bool loses_cards_in_a_pass(const std::vector<Tail>& tails) {
  return std::ranges::any_of(tails, [&](const Tail& tail) {
    const std::vector<std::size_t> places = tail.changed_places();
    return tail.has_drawn && !tail.has_shrunk && 2 * places.size() > tail.after.size() &&
           places != tails[0].changed_places();
  });
}

}  // namespace

std::vector<std::size_t> Tail::changed_places() const {
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < after.size(); ++place) {
    if (after[place] != before[place]) places.push_back(place);
  }
  return places;
}

// A sort parts most neighbours in its range, where a swap or a cut parts a few.
bool Tail::is_scrambled() const {
  const std::vector<std::size_t> places = changed_places();
  if (places.size() <= 2) return false;
  std::size_t parted = 0;
  for (std::size_t place = places.front(); place < places.back(); ++place) {
    const auto pair = std::span(after).subspan(place, 2);
    parted += std::search(before.begin(), before.end(), pair.begin(), pair.end()) == before.end();
  }
  return 2 * parted > places.back() - places.front();
}

Treatment treatment_in(const std::vector<Tail>& runs, bool looks_at_cards) {
  const auto differs_in_redrawing = [](const Tail& first, const Tail& second) {
    return first.seed == second.seed && first.shuffles_again != second.shuffles_again;
  };
  if (std::ranges::adjacent_find(runs, differs_in_redrawing) != runs.end()) return Treatment::redraws;
  std::vector<Tail> tails = runs;
  std::erase_if(tails, [](const Tail& tail) { return tail.after == tail.before; });
  if (tails.empty()) return Treatment::none;
  const bool has_drawn = std::ranges::any_of(tails, &Tail::has_drawn);
  if (!std::ranges::all_of(tails, [](const Tail& tail) { return is_reordering(tail.after, tail.before); }))
    return loses_cards_in_a_pass(tails) || plants_a_card(tails) ? Treatment::spoils : Treatment::uses;
  const auto differs_by_cards = [](const Tail& first, const Tail& second) {
    return first.seed == second.seed && first.changed_places() != second.changed_places();
  };
  const bool sorts = 2 * std::ranges::count_if(tails, &Tail::is_scrambled) > std::ssize(tails);
  if (looks_at_cards && !has_drawn && (sorts || ends_in_order(tails))) return Treatment::uses;
  return std::ranges::adjacent_find(runs, differs_by_cards) == runs.end() ? Treatment::reorders : Treatment::rigs;
}

}  // namespace shuffleproof::c
