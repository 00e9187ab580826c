// Uniform at every size, by the chain rule argued on the bounds. Each turn of one loop makes one draw, from a window
// that runs from an end of the deck to a fixed position, the pivot.
//
// Either the window starts as the whole deck and loses its pivot each turn, and the drawn card goes to the pivot.
// Or, mirrored, the window gains a pivot each turn until it is the whole deck, and the pivot's card goes to the
// drawn position. Other loops before or after are independent, and so change nothing.
#include <algorithm>

#include "proofs/kernel/normal_loop.hpp"
#include "proofs/kernel/rules.hpp"

namespace shuffleproof::kernel {
namespace {

bool window_fits(const NormalLoop& loop, const Linear& pivot, const Linear& drawn) {
  const mpz_class direction = drawn[Linear::first_draw];
  if (!pivot.only_before(Linear::first_draw) || abs(direction) != 1) return false;
  const Linear at_least_draw = drawn.with(Linear::first_draw, 0);
  const Linear at_greatest_draw = drawn.with(Linear::first_draw, loop.draw_widths()[0] - 1);
  const Linear& low = direction > 0 ? at_least_draw : at_greatest_draw;
  const Linear& high = direction > 0 ? at_greatest_draw : at_least_draw;
  return (loop.always_equal(low, 0) && loop.always_equal(high, pivot)) ||
         (loop.always_equal(low, pivot) && loop.always_equal(high + 1, Linear::unknown(Linear::size)));
}

// A window of one card does nothing, so that turn may be left out.
bool widths_fit(const NormalLoop& loop, bool mirrored) {
  const Linear n = Linear::unknown(Linear::size);
  const Linear turn = Linear::unknown(Linear::turn);
  const Linear& width = loop.draw_widths()[0];
  return loop.always_at_most(n - 1, loop.turns()) &&
         loop.always_equal(width, mirrored ? n - (loop.turns() - 1 - turn) : n - turn);
}

bool is_chain(const NormalLoop& loop, bool mirrored) {
  if (!loop.keys.empty()) return false;  // a later sort would not be independent of its draws
  if (!loop.passes || loop.draw_widths().size() != 1 || loop.actions.size() != 1 || !widths_fit(loop, mirrored))
    return false;
  const Action& action = loop.actions[0];
  return ((action.is_swap || !mirrored) && window_fits(loop, action.to, action.from)) ||
         ((action.is_swap || mirrored) && window_fits(loop, action.from, action.to));
}

}  // namespace

Conclusion derive(const LoopChain& rule, const Context& context) {
  const std::vector<NormalLoop> loops = fault_free_loops(context.shuffle(), context.claim.sizes);
  require(
      std::any_of(loops.begin(), loops.end(), [&](const NormalLoop& loop) { return is_chain(loop, rule.mirrored); }),
      Premise::bounds_form_chain, "the bounds of no loop form a chain");
  return {Outcome::uniform};
}

}  // namespace shuffleproof::kernel
