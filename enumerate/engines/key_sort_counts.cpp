#include "enumerate/engines/key_sort_counts.hpp"

#include <algorithm>
#include <vector>

#include "support/deadline.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

mpz_class power(const mpz_class& base, unsigned long exponent) {
  mpz_class result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent);
  return result;
}

// How many orders have 0, 1, ... descents. A new highest card adds a descent unless it goes into one, or at the end.
std::vector<mpz_class> eulerian_numbers(int cards) {
  std::vector<mpz_class> orders(cards);
  orders[0] = 1;
  for (int size = 2; size <= cards; ++size) {
    poll_deadline();
    for (int descents = size - 1; descents > 0; --descents) {
      orders[descents] *= descents + 1;
      mpz_addmul_ui(orders[descents].get_mpz_t(), orders[descents - 1].get_mpz_t(), size - descents);
    }
  }
  return orders;
}

// Of a `riffle` statement: a coin for each card, and then a draw among the cards left until a packet is used up.
mpz_class paths_of_riffle(int cards) {
  std::vector<mpz_class> drops(cards + 1, 1);  // for packets of so many cards in all, by the size of the left one
  for (int size = 2; size <= cards; ++size) {
    poll_deadline();
    for (int left = size - 1; left > 0; --left) {
      drops[left] *= size - left;
      mpz_addmul_ui(drops[left].get_mpz_t(), drops[left - 1].get_mpz_t(), left);
    }
  }
  mpz_class paths;
  for (int left = 0; left <= cards; ++left) {
    mpz_class cuts;
    mpz_bin_uiui(cuts.get_mpz_t(), cards, left);
    paths += cuts * drops[left];
  }
  return paths;
}

}  // namespace

bool can_count(const KeySort& sort, int cards) {
  const std::size_t bits = cards * mpz_sizeinbase(mpz_class(sort.values - 1).get_mpz_t(), 2);
  return sort.is_stable && sort.most_alike == 1 && cards <= limits::summarised_cards &&
         bits <= limits::summarised_cards * limits::summarised_key_bits;
}

Counts count_key_sort(const KeySort& sort, int cards) {
  const mpz_class& keys = sort.values;
  const mpz_class orders = factorial(cards);
  Counts counts{.cards = cards, .space = {Goal::order, cards, cards}, .total = power(keys, cards)};
  counts.paths = sort.riffles == 0 ? counts.total : power(paths_of_riffle(cards), sort.riffles);
  counts.total_is_paths = counts.paths == counts.total;

  mpz_class count;
  mpz_bin_ui(count.get_mpz_t(), mpz_class(keys + cards - 1).get_mpz_t(), cards);
  counts.likeliest = {{first_order(cards), count}};
  const mpz_class fair_share = counts.total / orders;
  const std::vector<mpz_class> with_descents = eulerian_numbers(cards);
  mpz_class above;
  mpz_class sum_above;
  mpz_class common_factor = counts.total_is_paths ? 1 : counts.total;
  int descents = 0;
  for (; count != 0; ++descents) {
    counts.reached += with_descents[descents];
    if (common_factor != 1) common_factor = gcd(common_factor, count);
    if (count > fair_share) {
      above += with_descents[descents];
      sum_above += with_descents[descents] * count;
    }
    if (descents == cards - 1) break;
    count = count * (keys - 1 - descents) / (keys + cards - 1 - descents);
  }
  counts.total_variation = fraction(sum_above, counts.total) - fraction(above, orders);

  // The first order with so many descents is its own inverse, and so serves for riffles too.
  counts.rarest = {first_order(cards), count / common_factor};
  std::reverse(counts.rarest.order.end() - descents - 1, counts.rarest.order.end());
  counts.likeliest[0].count /= common_factor;
  counts.total /= common_factor;
  return counts;
}

}  // namespace shuffleproof
