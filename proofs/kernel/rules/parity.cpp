// Biased, by parity. From two cards on, half of all orders are even: an even number of swaps away from the first.
#include "proofs/kernel/budget.hpp"
#include "proofs/kernel/rules.hpp"

namespace shuffleproof::kernel {
namespace {

// Sorts the move by swaps, and counts them. `source` is scratch space, with an entry for each slot.
bool is_odd(const Move& move, std::vector<Slot>& source) {
  for (const Shift& shift : move) source[shift.to] = shift.from;
  bool odd = false;
  for (const Shift& shift : move) {
    for (Slot& here = source[shift.to]; here != shift.to; odd = !odd) std::swap(here, source[here]);
  }
  return odd;
}

}  // namespace

Conclusion derive(const Parity& /*rule*/, const Context& context) {
  const Flow& flow = context.flow();
  Budget budget("adding up even and odd orders");
  std::vector<Slot> scratch(flow.cards);
  std::vector<mpz_class> lead(flow.nodes.size());  // the weight of the even paths to a node, less that of the odd
  lead[0] = 1;
  for (std::size_t node = 0; node + 1 < flow.nodes.size(); ++node) {
    for (const Bundle& bundle : flow.nodes[node]) {
      mpz_class signed_weight = bundle.weight;
      for (const Arc& arc : bundle.arcs) {
        if (is_odd(*arc.move, scratch)) signed_weight -= 2 * arc.weight;
      }
      budget.spend(limbs(lead[node]) * limbs(signed_weight));
      add_product(lead[bundle.target], lead[node], signed_weight);
    }
    lead[node] = mpz_class();
  }
  require(flow.cards >= 2 && lead.back() != 0, Premise::parity_uneven,
          "even orders are as likely as a uniform shuffle makes them");
  return {Outcome::biased, mpq_class(flow.total + lead.back()) / (2 * flow.total)};
}

}  // namespace shuffleproof::kernel
