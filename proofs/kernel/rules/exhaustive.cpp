// Uniform or biased, by adding up the weight of every order, plainly.
#include <utility>

#include "proofs/kernel/budget.hpp"
#include "proofs/kernel/rules.hpp"

namespace shuffleproof::kernel {

Conclusion derive(const Exhaustive& /*rule*/, const Context& context) {
  const PackedDeck in_order = deck_in_order(static_cast<std::size_t>(context.claim.sizes.first));
  const Flow& flow = context.flow();
  Budget budget("counting every order", context.shuffle().memory_bytes);
  const std::uint64_t entry_bytes = 80 + 8 * limbs(flow.total);

  std::vector<DeckWeights> tables(flow.nodes.size());
  tables[0][in_order] = 1;
  budget.hold(entry_bytes);
  for (std::size_t node = 0; node + 1 < flow.nodes.size(); ++node) {
    const DeckWeights before = std::move(tables[node]);
    for (const Bundle& bundle : flow.nodes[node]) {
      DeckWeights& after = tables[bundle.target];
      for (const Arc& arc : bundle.arcs) {
        budget.spend(before.size() * (40 + limbs(flow.total) * limbs(arc.weight)));
        const std::size_t known = after.size();
        for (const auto& [deck, weight] : before) add_product(after[moved(deck, *arc.move)], weight, arc.weight);
        budget.hold((after.size() - known) * entry_bytes);
      }
    }
    budget.release(before.size() * entry_bytes);
  }

  const bool uniform = context.wanted().are_equally_likely(tables.back(), flow.total);
  return {uniform ? Outcome::uniform : Outcome::biased};
}

}  // namespace shuffleproof::kernel
