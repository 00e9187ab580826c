#include "proofs/kernel/normal_loop.hpp"

#include <algorithm>

#include "proofs/kernel/loop_normaliser.hpp"

namespace shuffleproof::kernel {
namespace {

// The same polynomial in n - first, by Horner's scheme.
Polynomial from_size(Polynomial polynomial, std::int64_t first) {
  for (std::size_t done = 0; done < polynomial.size(); ++done) {
    for (std::size_t power = polynomial.size() - 1; power > done; --power)
      polynomial[power - 1] += polynomial[power] * first;
  }
  return polynomial;
}

// The counts come first, as each comparison takes it that the ranges of its unknowns are not empty.
void check(const NormalLoop& loop) {
  const auto require_range = [](bool holds) {
    require(holds, Premise::range_not_empty, "a loop or a draw may have an empty range");
  };
  for (const Linear& count : loop.counts) require_range(loop.always_at_most(1, count));
  for (Polynomial width : loop.key_widths) {
    --width.front();
    require_range(has_no_negative_term(from_size(width, loop.sizes.first)));
  }
  for (const std::vector<Linear>& choices : loop.some_zero) {
    require(std::any_of(choices.begin(), choices.end(), [&](const Linear& form) { return loop.always_equal(form, 0); }),
            Premise::loop_shape, "a counter, a guard or a swap in three steps does not do what it looks like");
  }
  const auto require_in_deck = [&](const Linear& position) {
    require(loop.always_at_most(0, position) && loop.always_at_most(position + 1, Linear::unknown(Linear::size)),
            Premise::index_in_deck, "an index may leave the deck");
  };
  for (const Linear& position : loop.keys) require_in_deck(position);
  for (const Action& action : loop.actions) {
    require_in_deck(action.from);
    require_in_deck(action.to);
  }
}

}  // namespace

bool NormalLoop::always_at_most(const Linear& low, const Linear& high) const {
  Linear gap = high - low;
  for (std::size_t count = counts.size(); count-- > 0;) {
    const std::size_t index = Linear::turn + count;
    gap = gap.with(index, gap[index] >= 0 ? Linear(0) : counts[count] - 1);
  }
  const mpz_class slope = gap[Linear::size];
  if (slope < 0 && !sizes.last) return false;
  return gap[Linear::constant] + slope * (slope < 0 ? *sizes.last : sizes.first) >= 0;
}

std::vector<NormalLoop> fault_free_loops(const ShuffleSubject& shuffle, const SizeRange& sizes) {
  std::vector<NormalLoop> loops = normalise(shuffle, sizes);
  for (const NormalLoop& loop : loops) check(loop);
  return loops;
}

}  // namespace shuffleproof::kernel
