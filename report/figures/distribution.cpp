#include "report/figures/distribution.hpp"

#include <algorithm>
#include <utility>

#include "support/limits.hpp"

namespace shuffleproof {

Distribution distribution_of(Counts counts, Listing listing) {
  constexpr std::uint64_t samples = 351;
  // The ranks of the outcomes to show, in the order in which to show them.
  std::vector<std::uint64_t> ranks;
  if (listing == Listing::by_order || listing == Listing::by_count) {
    const bool is_flat_curve = counts.uniform() && counts.space.wanted() > limits::drawn_bars;
    if (!is_flat_curve) ranks = counts.table.ranks_by_count();
    std::erase_if(ranks, [&](std::uint64_t rank) { return !is_listed(counts, rank); });
    if (listing == Listing::by_order && ranks.size() <= limits::drawn_bars) std::ranges::sort(ranks);
  }
  const CountTable table = std::exchange(counts.table, {});
  Distribution distribution{std::move(counts), listing};
  const OutcomeSpace& space = distribution.counts.space;
  if (listing == Listing::none) return distribution;
  if (listing == Listing::top) {
    distribution.bars = distribution.counts.likeliest;
    std::erase_if(distribution.bars, [&](const OrderCount& bar) { return bar.count == 0 && !space.wants(bar.order); });
  } else if (ranks.empty()) {
    distribution.curve.assign(2, distribution.counts.rarest.count);
  } else if (ranks.size() <= limits::drawn_bars) {
    for (const std::uint64_t rank : ranks) distribution.bars.push_back({space.at(rank), table.at(rank)});
  } else {
    for (std::uint64_t k = 0; k < samples; ++k)
      distribution.curve.push_back(table.at(ranks[k * (ranks.size() - 1) / (samples - 1)]));
  }
  return distribution;
}

}  // namespace shuffleproof
