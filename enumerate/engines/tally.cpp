#include "enumerate/engines/tally.hpp"

#include <algorithm>
#include <utility>

#include "support/deadline.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

constexpr std::uint64_t ranks_between_polls = 1 << 16;

mpz_class common_factor(const CountTable& table, mpz_class factor) {
  for (std::uint64_t rank = 0; rank < table.size() && factor != 1; ++rank) factor = gcd(factor, table.at(rank));
  return factor;
}

}  // namespace

CountTable by_outcome(CountTable orders, const OutcomeSpace& space) {
  if (space.possible() == orders.size() && space.goal != Goal::set) return orders;
  CountTable table(space.possible().get_ui(), orders.limbs());
  Order deck = first_order(space.cards);
  for (std::uint64_t rank = 0; rank < orders.size(); ++rank, std::ranges::next_permutation(deck)) {
    if (rank % ranks_between_polls == 0) poll_deadline();
    mp_limb_t* sum = table.limbs_at(space.rank_of(space.outcome_of(deck))).data();
    mpn_add_n(sum, sum, orders.limbs_at(rank).data(), static_cast<mp_size_t>(table.limbs()));  // the total fits
  }
  return table;
}

Counts tally(CountTable table, const mpz_class& total, const std::optional<mpz_class>& paths, const OutcomeSpace& space,
             const CountRequest& request) {
  const mpq_class scale = paths ? fraction(*paths, total) : fraction(1, common_factor(table, total));
  table.multiply_by(scale);
  Counts counts{
      .cards = space.cards, .space = space, .total = mpz_class(total * scale), .total_is_paths = paths.has_value()};

  const mpz_class wanted = space.wanted();
  mpz_class shortfall;  // of the wanted outcomes, times their number
  std::optional<OrderCount> rarest;
  for (const std::uint64_t rank : table.ranks_by_count()) {
    if (rank % ranks_between_polls == 0) poll_deadline();
    const OrderCount entry{space.at(rank), table.at(rank)};
    if (counts.likeliest.size() < request.top) counts.likeliest.push_back(entry);
    if (!space.wants(entry.order)) {
      if (!counts.unwanted && entry.count > 0) counts.unwanted = entry;
      continue;
    }
    counts.reached += entry.count > 0 ? 1 : 0;
    if (!rarest || entry.count < rarest->count) rarest = entry;
    if (const mpz_class lack = counts.total - entry.count * wanted; lack > 0) shortfall += lack;
  }
  counts.rarest = rarest.value_or(OrderCount{});
  counts.total_variation = fraction(shortfall, counts.total * wanted);
  if (request.every_order) counts.table = std::move(table);
  return counts;
}

}  // namespace shuffleproof
