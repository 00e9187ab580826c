// Uniform or biased, by adding up the weight of every order, plainly.
#include <algorithm>
#include <unordered_map>

#include "proofs/kernel/budget.hpp"
#include "proofs/kernel/rules.hpp"

namespace shuffleproof::kernel {
namespace {

using Deck = std::uint64_t;  // four bits for the card in each slot
using Table = std::unordered_map<Deck, mpz_class>;
static_assert(limits::kernel_counted_cards <= 16);

Deck moved(Deck deck, const Move& move) {
  Deck result = deck;
  for (const Shift& shift : move) {
    result &= ~(Deck{15} << 4 * shift.to);
    result |= (deck >> 4 * shift.from & 15) << 4 * shift.to;
  }
  return result;
}

}  // namespace

Conclusion derive(const Exhaustive& /*rule*/, const Context& context) {
  require(context.claim.sizes.first <= limits::kernel_counted_cards, Premise::few_cards,
          "there are too many cards to count every order");
  const Flow& flow = context.flow();
  Budget budget("counting every order", context.shuffle().memory_bytes);
  const std::uint64_t entry_bytes = 80 + 8 * limbs(flow.total);

  Deck in_order = 0;
  for (std::size_t card = 0; card < flow.cards; ++card) in_order |= Deck{card} << 4 * card;
  std::vector<Table> tables(flow.nodes.size());
  tables[0][in_order] = 1;
  budget.hold(entry_bytes);
  for (std::size_t node = 0; node + 1 < flow.nodes.size(); ++node) {
    const Table before = std::move(tables[node]);
    for (const Bundle& bundle : flow.nodes[node]) {
      Table& after = tables[bundle.target];
      for (const Arc& arc : bundle.arcs) {
        budget.spend(before.size() * (40 + limbs(flow.total) * limbs(arc.weight)));
        const std::size_t known = after.size();
        for (const auto& [deck, weight] : before) add_product(after[moved(deck, *arc.move)], weight, arc.weight);
        budget.hold((after.size() - known) * entry_bytes);
      }
    }
    budget.release(before.size() * entry_bytes);
  }

  // The weights add up to the total, so if each is a share of 1/n! then no order is missing.
  const mpz_class orders = mpz_class::factorial(flow.cards);
  const bool uniform = std::all_of(tables.back().begin(), tables.back().end(),
                                   [&](const auto& entry) { return entry.second * orders == flow.total; });
  return {uniform ? Outcome::uniform : Outcome::biased};
}

}  // namespace shuffleproof::kernel
