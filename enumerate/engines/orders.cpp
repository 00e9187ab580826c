#include "enumerate/engines/orders.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace shuffleproof {

Order first_order(int cards) {
  Order order(static_cast<std::size_t>(cards));
  std::iota(order.begin(), order.end(), 0);
  return order;
}

Order after_move(const Order& order, std::span<const Shift> move) {
  Order result = order;
  for (const Shift shift : move) result[shift.to] = order[shift.from];
  return result;
}

Move move_to(const Order& order) {
  Move move;
  for (std::size_t slot = 0; slot < order.size(); ++slot) {
    if (order[slot] != slot) move.push_back({static_cast<Slot>(slot), order[slot]});
  }
  return move;
}

Move compose(std::span<const Shift> first, std::span<const Shift> second) {
  if (first.empty()) return {second.begin(), second.end()};
  if (second.empty()) return {first.begin(), first.end()};
  const int slots = std::max(first.back().to, second.back().to) + 1;
  return move_to(after_move(after_move(first_order(slots), first), second));
}

std::uint64_t order_count(int cards) { return cards <= 1 ? 1 : cards * order_count(cards - 1); }

std::uint64_t rank_of(std::span<const Slot> order) { return arrangement_rank(order, static_cast<int>(order.size())); }

Order order_at(std::uint64_t rank, int cards) {
  Order order(static_cast<std::size_t>(cards));
  set_to_rank(order, rank);
  return order;
}

void set_to_rank(Order& order, std::uint64_t rank) {
  for (std::size_t choices = 1; choices <= order.size(); ++choices) {
    order[order.size() - choices] = static_cast<Slot>(rank % choices);
    rank /= choices;
  }
  // Each of those digits picks one of the cards that are left, which are kept here in four bits each.
  std::uint64_t left = 0xFEDC'BA98'7654'3210;
  for (Slot& card : order) {
    const int shift = 4 * card;
    const std::uint64_t below = (std::uint64_t{1} << shift) - 1;
    card = static_cast<Slot>(left >> shift & 15);
    left = (left & below) | (left >> 4 & ~below);
  }
}

std::string to_text(const Order& order) {
  std::string text;
  for (const Slot card : order) text.append(text.empty() ? "" : " ").append(std::to_string(card + 1));
  return text;
}

std::string to_short_text(const Order& order) {
  constexpr std::size_t longest_in_full = 16;
  if (order.size() <= longest_in_full) return to_text(order);
  std::string text;
  for (std::size_t first = 0, last = 0; first < order.size(); first = ++last) {
    while (last + 1 < order.size() && std::abs(order[last + 1] - order[last]) == 1) ++last;
    text.append(text.empty() ? "" : " ").append(std::to_string(order[first] + 1));
    if (last > first) text.append(last > first + 1 ? ".." : " ").append(std::to_string(order[last] + 1));
  }
  return text;
}

mpz_class from_limbs(std::span<const mp_limb_t> limbs) {
  mpz_t view;
  return mpz_class(mpz_roinit_n(view, limbs.data(), std::ssize(limbs)));
}

mpz_class CountTable::at(std::uint64_t rank) const { return from_limbs(limbs_at(rank)); }

void CountTable::set(std::uint64_t rank, const mpz_class& count) {
  mp_size_t index = 0;
  for (mp_limb_t& limb : limbs_at(rank)) limb = mpz_getlimbn(count.get_mpz_t(), index++);
}

void CountTable::multiply_by(const mpq_class& factor) {
  if (factor == 1) return;
  if (limbs_ == 1) {
    for (mp_limb_t& count : data_) count = count / factor.get_den().get_ui() * factor.get_num().get_ui();
    return;
  }
  for (std::uint64_t rank = 0; rank < size(); ++rank) set(rank, at(rank) / factor.get_den() * factor.get_num());
}

std::vector<std::uint64_t> CountTable::ranks_by_count() const {
  // A radix sort from the lowest digit, which is stable, and passes over the digits that no count uses.
  constexpr int digit_bits = 16;
  constexpr mp_limb_t digit_mask = (1 << digit_bits) - 1;
  std::vector<std::uint64_t> ranks(size());
  std::iota(ranks.begin(), ranks.end(), 0);
  const auto larger = [&](std::uint64_t left, std::uint64_t right) {
    return mpn_cmp(limbs_at(left).data(), limbs_at(right).data(), static_cast<mp_size_t>(limbs_)) > 0;
  };
  if (size() <= digit_mask) {
    std::ranges::stable_sort(ranks, larger);
    return ranks;
  }
  std::vector<std::uint64_t> sorted(size());
  for (std::size_t limb = 0; limb < limbs_; ++limb) {
    mp_limb_t used_bits = 0;
    for (std::uint64_t rank = 0; rank < size(); ++rank) used_bits |= limbs_at(rank)[limb];
    for (int shift = 0; shift < GMP_LIMB_BITS && used_bits >> shift != 0; shift += digit_bits) {
      const auto digit = [&](std::uint64_t rank) { return ~limbs_at(rank)[limb] >> shift & digit_mask; };
      std::vector<std::uint64_t> starts(digit_mask + 1);
      for (std::uint64_t rank = 0; rank < size(); ++rank) ++starts[digit(rank)];
      std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::uint64_t{0});
      for (const std::uint64_t rank : ranks) sorted[starts[digit(rank)]++] = rank;
      ranks.swap(sorted);
    }
  }
  return ranks;
}

}  // namespace shuffleproof
