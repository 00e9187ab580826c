// Uniform, by a chain on every branch. This serves shuffles that remember their draws, in flags say, and so have no
// gates between their steps.
//
// It works back from the end. An outlook sends some slots to known positions, and the others, which are free, to the
// remaining positions in uniformly random order. What happens after a node is a mixture of outlooks. Take k outlooks
// of equal weight that agree outside k slots. If they send each of those slots in turn to one position, or one of
// them to each position in turn, and leave the rest free, then together they are one outlook with all k slots free.
#include <algorithm>
#include <map>
#include <numeric>

#include "proofs/kernel/budget.hpp"
#include "proofs/kernel/rules.hpp"

namespace shuffleproof::kernel {
namespace {

constexpr Slot is_free = UINT16_MAX;
static_assert(limits::cards < is_free);

using Outlook = std::vector<Slot>;  // the last position of the card in each slot
using Mixture = std::map<Outlook, mpz_class>;

void merge_if_even(Mixture& mixture) {
  Outlook common = mixture.begin()->first;
  const mpz_class weight = mixture.begin()->second;
  for (const auto& [outlook, its_weight] : mixture) {
    if (its_weight != weight) return;
    for (std::size_t slot = 0; slot < common.size(); ++slot) {
      if (outlook[slot] != common[slot]) common[slot] = is_free;
    }
  }
  const std::size_t k = mixture.size();
  if (std::count(common.begin(), common.end(), is_free) != std::ssize(mixture)) return;

  // Of two cards, placing one places the other, so only the first is looked at. The outlooks differ, so if each
  // places one card and they share its slot or its position, then they cover all k choices.
  std::set<std::size_t> slots;
  std::set<Slot> positions;
  for (const auto& entry : mixture) {
    std::size_t placed = 0;
    for (std::size_t slot = 0; slot < common.size(); ++slot) {
      if (entry.first[slot] == common[slot] || ++placed > 1) continue;
      slots.insert(slot);
      positions.insert(entry.first[slot]);
    }
    if (placed != (k == 2 ? 2 : 1)) return;
  }
  if (slots.size() == 1 || positions.size() == 1) mixture = {{common, weight * k}};
}

}  // namespace

Conclusion derive(const Branches& /*rule*/, const Context& context) {
  const Flow& flow = context.flow();
  Budget budget("following the branches", context.shuffle().memory_bytes);
  const std::uint64_t outlook_cost = 150 + 2 * flow.cards + 8 * limbs(flow.total);

  std::vector<Mixture> mixtures(flow.nodes.size());
  Outlook unmoved(flow.cards);
  std::iota(unmoved.begin(), unmoved.end(), 0);
  mixtures.back()[unmoved] = 1;
  for (std::size_t node = flow.nodes.size() - 1; node-- > 0;) {
    Mixture& mixture = mixtures[node];
    for (const Bundle& bundle : flow.nodes[node]) {
      for (const Arc& arc : bundle.arcs) {
        for (const auto& [after, weight] : mixtures[bundle.target]) {
          budget.spend(outlook_cost);
          Outlook before = after;
          for (const Shift& shift : *arc.move) before[shift.from] = after[shift.to];
          add_product(mixture[before], weight, arc.weight);
        }
        require(mixture.size() <= 4 * flow.cards, Premise::branches_merge, "a branch does not settle its cards evenly");
      }
    }
    merge_if_even(mixture);
    budget.hold(mixture.size() * outlook_cost);
  }
  const Mixture& whole = mixtures.front();
  require(flow.cards == 1 || (whole.size() == 1 && whole.begin()->first == Outlook(flow.cards, is_free)),
          Premise::branches_merge, "the branches do not leave every card free");
  return {Outcome::uniform};
}

}  // namespace shuffleproof::kernel
