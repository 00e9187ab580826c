// Orders of the deck, their lexicographic ranks, and a table with a count for each.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "enumerate/graph/graph.hpp"

namespace shuffleproof {

// The card in each position. Cards count from 0 here, and from 1 wherever they are shown.
using Order = std::vector<Slot>;

Order first_order(int cards);
Order after_move(const Order& order, std::span<const Shift> move);
Move move_to(const Order& order);  // the move that turns the first order into this one
Move compose(std::span<const Shift> first, std::span<const Shift> second);

// These take up to 16 cards.
std::uint64_t order_count(int cards);
std::uint64_t rank_of(std::span<const Slot> order);
Order order_at(std::uint64_t rank, int cards);
void set_to_rank(Order& order, std::uint64_t rank);

// The rank of a list of different numbers below `range`, among all such lists of its length.
template <class Number>
std::uint64_t arrangement_rank(std::span<const Number> numbers, int range) {
  std::uint64_t rank = 0;
  std::uint64_t smaller_seen = 0;  // four bits for each number
  for (const unsigned number : numbers) {
    rank = rank * static_cast<unsigned>(range--) + number - (smaller_seen >> 4 * number & 15);
    smaller_seen += 0x1111'1111'1111'1110ULL << 4 * number;
  }
  return rank;
}

// "3 1 2"
std::string to_text(const Order& order);

// The same, but a long order has its runs shortened: "1..43 52..44".
std::string to_short_text(const Order& order);

// A count for each order, by lexicographic rank, each in the same number of limbs.
class CountTable {
 public:
  CountTable() = default;
  CountTable(std::uint64_t orders, std::size_t limbs) : limbs_(limbs), data_(orders * limbs) {}

  std::uint64_t size() const { return data_.size() / limbs_; }
  std::size_t limbs() const { return limbs_; }
  std::span<mp_limb_t> limbs_at(std::uint64_t rank) { return {data_.data() + rank * limbs_, limbs_}; }
  std::span<const mp_limb_t> limbs_at(std::uint64_t rank) const { return {data_.data() + rank * limbs_, limbs_}; }
  mpz_class at(std::uint64_t rank) const;

  void set(std::uint64_t rank, const mpz_class& count);

  // Every product must be a whole number that fits.
  void multiply_by(const mpq_class& factor);

  // The likeliest order first; ties stay in lexicographic order.
  std::vector<std::uint64_t> ranks_by_count() const;

  bool operator==(const CountTable&) const = default;

 private:
  std::size_t limbs_ = 1;
  std::vector<mp_limb_t> data_;
};

mpz_class from_limbs(std::span<const mp_limb_t> limbs);

}  // namespace shuffleproof
