// Biased at every size, because there are fewer paths than orders. The widths of the draws are different numbers
// from 1 to n, and n or 2 is not among them, so their product is less than n!.
#include "proofs/kernel/normal_loop.hpp"
#include "proofs/kernel/rules.hpp"

namespace shuffleproof::kernel {

Conclusion derive(const LoopFewPaths& /*rule*/, const Context& context) {
  const std::vector<NormalLoop> loops = fault_free_loops(context.shuffle(), context.claim.sizes);
  const auto require_few = [](bool holds) {
    require(holds, Premise::paths_too_few, "the bounds do not show that there are fewer than n! paths");
  };
  require_few(context.claim.sizes.first >= 2 && loops.size() == 1 && loops[0].passes == 1 &&
              loops[0].draw_widths().size() == 1 && loops[0].key_widths.empty());
  const NormalLoop& loop = loops[0];
  const Linear& width = loop.draw_widths()[0];
  const Linear n = Linear::unknown(Linear::size);
  require_few(width[Linear::turn] != 0 && loop.always_at_most(width, n));
  require_few(loop.always_at_most(width, n - 1) || loop.always_at_most(3, width));
  return {Outcome::biased};
}

}  // namespace shuffleproof::kernel
