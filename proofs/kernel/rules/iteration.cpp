// Two rules for retry loops that are too large to solve. Both follow all the paths at once, one draw at a time: power
// iteration on the chain of nodes and orders.
#include <algorithm>
#include <utility>

#include "proofs/kernel/order_chain.hpp"
#include "proofs/kernel/rules.hpp"

namespace shuffleproof::kernel {
namespace {

// The chance of a state after the draws so far is its weight divided by the total.
struct Iteration {
  explicit Iteration(const Context& context)
      : budget("following the draws", context.shuffle().memory_bytes),
        chain(context.graph(), budget),
        weights(chain.rows.size()) {
    weights[0] = 1;
  }

  void draw() {
    const std::uint64_t limbs_before = limbs(total);
    total *= chain.denominator;
    budget.hold(3 * weights.size() * 8 * (limbs(total) - limbs_before));
    const std::vector<mpz_class> before = std::exchange(weights, std::vector<mpz_class>(weights.size()));
    for (std::size_t state = 0; state < before.size(); ++state) {
      budget.spend(10);
      if (before[state] == 0) continue;
      budget.spend(chain.rows[state].size() * (50 + limbs(total) * limbs(chain.denominator)));
      for (const auto& [target, weight] : chain.rows[state]) add_product(weights[target], before[state], weight);
    }
  }

  Budget budget;
  const OrderChain chain;
  std::vector<mpz_class> weights;
  mpz_class total = 1;
};

}  // namespace

// Biased, by excess. Longer paths can only add to the chance that an outcome has from the short ones.
Conclusion derive(const Excess& rule, const Context& context) {
  const WantedOutcomes wanted = context.wanted();
  Iteration iteration(context);
  require(rule.cards.size() == wanted.size, Premise::cards_in_deck, "the outcome has the wrong number of cards");
  PackedDeck outcome = 0;
  for (std::size_t slot = 0; slot < wanted.size; ++slot) {
    require(rule.cards[slot] >= 0 && std::cmp_less(rule.cards[slot], wanted.cards), Premise::cards_in_deck,
            "the cards must be ones of the deck");
    outcome |= static_cast<PackedDeck>(rule.cards[slot]) << 4 * slot;
  }

  for (std::int64_t made = 0; made < rule.depth; ++made) iteration.draw();
  mpq_class chance;
  for (const auto& [state, deck] : iteration.chain.endings) {
    if (wanted.outcome_of(deck) == outcome) chance += iteration.weights[state];
  }
  chance /= iteration.total;
  require(chance > 0 && (!wanted.includes(outcome) || chance * wanted.count() > 1), Premise::share_exceeded,
          "paths so short do not give the outcome more than its fair share");
  return {Outcome::biased, chance};
}

// Uniform or biased, by minimal polynomial extrapolation. The chances after 0, 1, 2, ... draws all lead on to the same
// final chances, and so does any weighted mean of them, even with negative weights. A mean in which the running paths
// cancel out has nowhere further to go, so it is the final chances.
Conclusion derive(const Extrapolation& rule, const Context& context) {
  const WantedOutcomes wanted = context.wanted();
  Iteration iteration(context);
  std::vector<mpz_class> mean(iteration.weights.size());
  mpz_class sum;
  std::uint64_t widest = 0;  // of the factors, in limbs
  for (const mpz_class& factor : rule.weights) {
    if (&factor != &rule.weights.front()) iteration.draw();
    if (limbs(factor) > widest)
      iteration.budget.hold(mean.size() * 8 * (limbs(factor) - std::exchange(widest, limbs(factor))));
    iteration.budget.spend(mean.size() *
                           (20 + (widest + limbs(iteration.total)) * (widest + limbs(iteration.chain.denominator))));
    for (std::size_t state = 0; state < mean.size(); ++state) {
      mean[state] *= iteration.chain.denominator;
      add_product(mean[state], iteration.weights[state], factor);
    }
    sum += factor;
  }
  require(sum != 0, Premise::running_paths_cancel, "the weights add up to 0");

  DeckWeights decks;
  for (const auto& [state, deck] : iteration.chain.endings) decks[deck] = std::exchange(mean[state], 0);
  require(std::all_of(mean.begin(), mean.end(), [](const mpz_class& weight) { return weight == 0; }),
          Premise::running_paths_cancel, "under these weights, the paths that are still running do not cancel out");
  return {wanted.are_equally_likely(decks, sum * iteration.total) ? Outcome::uniform : Outcome::biased};
}

}  // namespace shuffleproof::kernel
