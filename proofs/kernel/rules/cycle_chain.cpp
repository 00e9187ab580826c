// Uniform over the cycles, by Sattolo's argument. Each step swaps one open slot, its pivot, with any other open slot
// with equal chance, and closes the pivot. Read from the last step to the first, each swap puts its pivot into the
// cycle of the slots so far, next to any one of them. So each of the (n - 1)! paths makes a different single cycle.
//
// The mirror image is the same argument for the inverse of the shuffle, as the inverse of a cycle is a cycle.
#include <algorithm>

#include "proofs/kernel/rules.hpp"

namespace shuffleproof::kernel {
namespace {

void require_chain(bool holds) {
  require(holds, Premise::chain_complete, "the steps do not each swap one new card with any of the others");
}

void close_pivot(const Bundle& step, std::vector<bool>& open) {
  std::vector<std::size_t> swaps_of(open.size());
  for (const Arc& arc : step.arcs) {
    require_chain(arc.move->size() == 2 && arc.move->front().to != arc.move->front().from &&
                  arc.weight == step.arcs[0].weight);
    for (const Shift& shift : *arc.move) ++swaps_of[shift.to];
  }
  const auto pivot = static_cast<std::size_t>(std::max_element(swaps_of.begin(), swaps_of.end()) - swaps_of.begin());
  require_chain(open[pivot] && swaps_of[pivot] == step.arcs.size());
  open[pivot] = false;
  swaps_of[pivot] = 0;
  for (std::size_t slot = 0; slot < open.size(); ++slot) require_chain(swaps_of[slot] == (open[slot] ? 1 : 0));
}

}  // namespace

Conclusion derive(const CycleChain& rule, const Context& context) {
  const Flow& flow = context.flow();
  const std::size_t steps = flow.nodes.size() - 1;
  std::vector<bool> open(flow.cards, true);
  for (std::size_t done = 0; done < steps; ++done) {
    const std::size_t node = rule.mirrored ? steps - 1 - done : done;
    require_chain(flow.nodes[node].size() == 1 && flow.nodes[node][0].target == node + 1);
    const Bundle& step = flow.nodes[node][0];
    if (step.arcs.size() > 1 || !step.arcs[0].move->empty()) close_pivot(step, open);
  }
  require_chain(std::count(open.begin(), open.end(), true) == 1);
  return {Outcome::uniform};
}

}  // namespace shuffleproof::kernel
