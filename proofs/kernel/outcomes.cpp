#include "proofs/kernel/outcomes.hpp"

#include <algorithm>
#include <vector>

#include "proofs/kernel/rejection.hpp"

namespace shuffleproof::kernel {
namespace {

std::size_t card_in(PackedDeck deck, std::size_t slot) { return deck >> 4 * slot & 15; }

}  // namespace

PackedDeck deck_in_order(std::size_t cards) {
  require(cards <= limits::kernel_counted_cards, Premise::few_cards, "there are too many cards to count every order");
  PackedDeck deck = 0;
  for (std::size_t card = 0; card < cards; ++card) deck |= PackedDeck{card} << 4 * card;
  return deck;
}

PackedDeck moved(PackedDeck deck, const Move& move) {
  PackedDeck result = deck;
  for (const Shift& shift : move) {
    result &= ~(PackedDeck{15} << 4 * shift.to);
    result |= PackedDeck{card_in(deck, shift.from)} << 4 * shift.to;
  }
  return result;
}

mpz_class WantedOutcomes::count() const {
  if (goal == Goal::cycle) return mpz_class::factorial(cards - 1);
  if (goal == Goal::derangement) {
    mpz_class derangements = 1;  // D(n) = n D(n - 1) + (-1)^n
    for (std::size_t n = 1; n <= cards; ++n) derangements = derangements * n + (n % 2 == 0 ? 1 : -1);
    return derangements;
  }
  const mpz_class lists = mpz_class::factorial(cards) / mpz_class::factorial(cards - size);
  return goal == Goal::set ? lists / mpz_class::factorial(size) : lists;
}

PackedDeck WantedOutcomes::outcome_of(PackedDeck deck) const {
  if (goal != Goal::set) return deck % (PackedDeck{1} << 4 * size);
  std::vector<std::size_t> taken(size);
  for (std::size_t slot = 0; slot < size; ++slot) taken[slot] = card_in(deck, slot);
  std::sort(taken.begin(), taken.end());
  PackedDeck outcome = 0;
  for (std::size_t slot = 0; slot < size; ++slot) outcome |= PackedDeck{taken[slot]} << 4 * slot;
  return outcome;
}

bool WantedOutcomes::includes(PackedDeck outcome) const {
  for (std::size_t slot = 0; goal == Goal::derangement && slot < cards; ++slot) {
    if (card_in(outcome, slot) == slot) return false;
  }
  std::size_t slot = 0;
  for (std::size_t steps = 1; goal == Goal::cycle && steps < cards; ++steps) {
    slot = card_in(outcome, slot);
    if (slot == 0) return false;  // the cycle closes too soon
  }
  return true;
}

// If each outcome that comes up is wanted and has its share of the total, then none is missing.
bool WantedOutcomes::are_equally_likely(const DeckWeights& decks, const mpz_class& total) const {
  DeckWeights outcomes;
  for (const auto& [deck, weight] : decks) {
    if (weight != 0) outcomes[outcome_of(deck)] += weight;
  }
  const mpz_class wanted = count();
  return std::all_of(outcomes.begin(), outcomes.end(),
                     [&](const auto& entry) { return includes(entry.first) && entry.second * wanted == total; });
}

}  // namespace shuffleproof::kernel
