#include "enumerate/engines/outcome_space.hpp"

#include <algorithm>

#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

__extension__ using Wide = unsigned __int128;

// The result must fit. No partial result is greater, and each product is held in twice the bits.
std::uint64_t choose(int from, int count) {
  if (count > from) return 0;
  std::uint64_t ways = 1;
  for (int k = 1; k <= std::min(count, from - count); ++k) {
    ways = static_cast<std::uint64_t>(Wide{ways} * static_cast<unsigned>(from - k + 1) / static_cast<unsigned>(k));
  }
  return ways;
}

}  // namespace

Order OutcomeSpace::outcome_of(Order deck) const {
  deck.resize(size);
  if (goal == Goal::set) std::ranges::sort(deck);
  return deck;
}

bool OutcomeSpace::wants(const Order& outcome) const {
  if (goal == Goal::derangement) {
    for (int position = 0; position < cards; ++position) {
      if (outcome[position] == position) return false;
    }
  }
  if (goal != Goal::cycle) return true;
  int length = 1;
  for (Slot card = outcome[0]; card != 0; card = outcome[card]) ++length;
  return length == cards;
}

mpz_class OutcomeSpace::wanted() const {
  if (goal == Goal::cycle) return factorial(cards - 1);
  if (goal != Goal::derangement) return possible();
  mpz_class derangements = 1;
  for (int n = 1; n <= cards; ++n) derangements = derangements * n + (n % 2 == 0 ? 1 : -1);
  return derangements;
}

mpz_class OutcomeSpace::possible() const {
  const mpz_class lists = factorial(cards) / factorial(cards - size);
  return goal == Goal::set ? lists / factorial(size) : lists;
}

std::uint64_t OutcomeSpace::rank_of(const Order& outcome) const {
  std::uint64_t rank = 0;
  if (goal == Goal::set) {
    // The sets that come later agree up to some place, and from there on have only higher cards.
    for (int place = 0; place < size; ++place) rank += choose(cards - 1 - outcome[place], size - place);
    return choose(cards, size) - 1 - rank;
  }
  for (int place = 0; place < size; ++place) {
    const auto lower_before =
        std::count_if(outcome.begin(), outcome.begin() + place, [&](Slot card) { return card < outcome[place]; });
    rank = rank * (cards - place) + outcome[place] - lower_before;
  }
  return rank;
}

Order OutcomeSpace::at(std::uint64_t rank) const {
  Order outcome(size);
  if (goal == Goal::set) {
    for (int place = 0, card = 0; place < size; ++card) {
      const std::uint64_t with_card = choose(cards - 1 - card, size - 1 - place);
      if (rank < with_card) {
        outcome[place++] = static_cast<Slot>(card);
      } else {
        rank -= with_card;
      }
    }
    return outcome;
  }
  // Each digit of the rank picks one of the cards that earlier places have left.
  for (int place = size; place-- > 0;) {
    outcome[place] = static_cast<Slot>(rank % (cards - place));
    rank /= cards - place;
    for (int later = place + 1; later < size; ++later) outcome[later] += outcome[later] >= outcome[place] ? 1 : 0;
  }
  return outcome;
}

mpq_class OutcomeSpace::fair_chance(Slot card, Slot place) const {
  if (goal == Goal::set) return fraction(size, cards);
  if (goal == Goal::order || cards == 1) return fraction(1, cards);
  return fraction(card == place ? 0 : 1, cards - 1);
}

std::string_view OutcomeSpace::noun() const {
  return goal == Goal::order && is_sample() ? "ordered sample" : name_of(goal);
}

}  // namespace shuffleproof
