#include "report/figures/distribution.hpp"

#include <utility>

#include "support/limits.hpp"

namespace shuffleproof {

Distribution distribution_of(Counts counts, Listing listing) {
  constexpr std::uint64_t samples = 351;
  const CountTable table = std::exchange(counts.table, {});
  Distribution distribution{std::move(counts), listing};
  const int cards = distribution.counts.cards;
  if (listing == Listing::none) return distribution;
  if (listing == Listing::top) {
    distribution.bars = distribution.counts.likeliest;
  } else if (table.size() <= limits::drawn_bars) {
    const std::vector<std::uint64_t> by_count = table.ranks_by_count();
    for (std::uint64_t k = 0; k < table.size(); ++k) {
      const std::uint64_t rank = listing == Listing::by_count ? by_count[k] : k;
      distribution.bars.push_back({order_at(rank, cards), table.at(rank)});
    }
  } else if (distribution.counts.uniform()) {
    distribution.curve.assign(2, table.at(0));
  } else {
    const std::vector<std::uint64_t> by_count = table.ranks_by_count();
    for (std::uint64_t k = 0; k < samples; ++k) {
      distribution.curve.push_back(table.at(by_count[k * (table.size() - 1) / (samples - 1)]));
    }
  }
  return distribution;
}

}  // namespace shuffleproof
