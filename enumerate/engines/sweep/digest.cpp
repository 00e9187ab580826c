#include "enumerate/engines/sweep/digest.hpp"

#include <algorithm>

#include "support/numbers.hpp"

namespace shuffleproof::sweep {

Digest::Digest(const Flow& flow, const Layout& layout, const CountRequest& request, std::optional<mpz_class> paths)
    : layout_(layout),
      counts_{.cards = flow.cards,
              .space = {Goal::order, flow.cards, flow.cards},
              .total = flow.total(),
              .total_is_paths = paths.has_value()},
      paths_(std::move(paths)),
      fair_share_(flow.total() / order_count(flow.cards)),
      zeros_(layout.block_size() * 2),
      likeliest_{request.top, std::set<Entry, Precedes>(Precedes{1})},
      rarest_{1, std::set<Entry, Precedes>(Precedes{-1})},
      common_factor_(paths_ ? 1 : flow.total()) {
  if (request.every_order) {
    counts_.table = CountTable(order_count(flow.cards), mpz_size(paths_.value_or(flow.total()).get_mpz_t()));
  }
}

mpz_class Digest::bytes_for(const Flow& flow, const CountRequest& request) {
  constexpr std::size_t bytes_of_an_entry = 200;
  const std::uint64_t orders = order_count(flow.cards);
  const std::size_t width = mpz_size(flow.total().get_mpz_t()) * sizeof(mp_limb_t);
  return mpz_class(request.every_order ? orders : 0) * width +
         mpz_class(std::min<std::uint64_t>(request.top, orders)) * (bytes_of_an_entry + 2 * width);
}

bool Digest::Precedes::operator()(const Entry& left, const Entry& right) const {
  const int comparison = cmp(left.count, right.count) * direction;
  return comparison != 0 ? comparison > 0 : left.rank < right.rank;
}

void Digest::add(const Places& places, Counters counters, const Adder& adder) {
  const Survey survey = counters.data != nullptr ? adder.survey(counters, fair_share_) : Survey{};
  if (counters.data == nullptr) counters = {zeros_.data(), 2, layout_.block_size()};

  for (std::size_t relative = 0; counts_.table.size() > 0 && survey.nonzero > 0 && relative < counters.size;
       ++relative) {
    const std::optional<std::uint64_t> rank = layout_.rank_of(places, relative);
    if (!rank) continue;
    mp_limb_t spare = 0;
    const std::span<const mp_limb_t> limbs = counters.limbs_at(layout_.index_of(relative), spare);
    const std::span<mp_limb_t> target = counts_.table.limbs_at(*rank);
    target[0] = limbs[0];
    for (std::size_t k = 1; k < std::min(limbs.size(), target.size()); ++k) target[k] = limbs[k];
  }

  const std::lock_guard lock(mutex_);
  counts_.reached += survey.nonzero;
  above_ += survey.above;
  sum_above_ += survey.sum_above;
  offer(likeliest_, places, counters, survey.most);
  offer(rarest_, places, counters, survey.least);
  reduce_common_factor(counters, survey);
}

void Digest::offer(Ranking& ranking, const Places& places, Counters counters, const mpz_class& best) const {
  std::set<Entry, Precedes>& entries = ranking.entries;
  const Precedes precedes = entries.key_comp();
  const auto is_full = [&] { return entries.size() == ranking.capacity; };
  if (is_full() && !precedes({best, layout_.rank_of(places, 0).value_or(0)}, *entries.rbegin())) return;

  // Ranks only rise from here, so once a tie has lost, every later tie would.
  bool ties_can_win = true;
  for (std::size_t relative = 0; relative < counters.size; ++relative) {
    const std::size_t index = layout_.index_of(relative);
    const int lead = is_full() ? counters.compare(index, entries.rbegin()->count) * precedes.direction : 1;
    if (lead < 0 || (lead == 0 && !ties_can_win)) continue;
    const std::optional<std::uint64_t> rank = layout_.rank_of(places, relative);
    if (!rank) continue;
    if (lead == 0 && *rank > entries.rbegin()->rank) {
      ties_can_win = false;
      continue;
    }
    if (is_full()) entries.erase(std::prev(entries.end()));
    mp_limb_t spare = 0;
    entries.insert({from_limbs(counters.limbs_at(index, spare)), *rank});
    ties_can_win = true;
  }
}

void Digest::reduce_common_factor(Counters counters, const Survey& survey) {
  if (common_factor_ != 1) common_factor_ = gcd(common_factor_, survey.most);
  for (std::size_t index = 0; common_factor_ != 1 && survey.least != survey.most && index < counters.size; ++index) {
    mp_limb_t spare = 0;
    const std::span<const mp_limb_t> limbs = counters.limbs_at(index, spare);
    mpz_t count;
    mpz_roinit_n(count, limbs.data(), std::ssize(limbs));
    if (mpz_divisible_p(count, common_factor_.get_mpz_t()) == 0) common_factor_ = gcd(common_factor_, mpz_class(count));
  }
}

Counts Digest::finish() && {
  // The distance is what the orders above their fair share have too much.
  counts_.total_variation = fraction(sum_above_, counts_.total) - fraction(above_, order_count(counts_.cards));

  const mpq_class scale = paths_ ? fraction(*paths_, counts_.total) : fraction(1, common_factor_);
  const auto scaled = [&](const Entry& entry) {
    return OrderCount{order_at(entry.rank, counts_.cards), mpz_class(entry.count * scale)};
  };
  for (const Entry& entry : likeliest_.entries) counts_.likeliest.push_back(scaled(entry));
  counts_.rarest = scaled(*rarest_.entries.begin());
  counts_.total = counts_.total * scale;
  counts_.table.multiply_by(scale);
  return std::move(counts_);
}

}  // namespace shuffleproof::sweep
