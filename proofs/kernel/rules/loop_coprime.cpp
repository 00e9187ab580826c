// Biased at every size, by divisibility argued on the bounds. If the width of each draw depends on n alone, the paths
// are equally likely, and their number is a product of widths. A factor of n! that is coprime to each width does not
// divide that number.
#include "proofs/kernel/arithmetic/polynomial.hpp"
#include "proofs/kernel/normal_loop.hpp"
#include "proofs/kernel/rules.hpp"

namespace shuffleproof::kernel {

Conclusion derive(const LoopCoprime& rule, const Context& context) {
  const std::vector<NormalLoop> loops = fault_free_loops(context.shuffle(), context.claim.sizes);
  require_factor_of_factorial(rule.factor, context.claim.sizes);
  for (const NormalLoop& loop : loops) {
    for (const Linear& width : loop.draw_widths()) {
      require(width.only_before(Linear::turn), Premise::paths_equally_likely, "the width of a draw changes as it runs");
      require_coprime(rule.factor, {width[Linear::constant], width[Linear::size]});
    }
    for (const Polynomial& width : loop.key_widths) require_coprime(rule.factor, width);
  }
  return {Outcome::biased};
}

}  // namespace shuffleproof::kernel
