// Indices that stand in for the cards.
//
// A call that shuffles the numbers 0..n-1 and then takes `cards[i]` for each has n! states, as numbers are not renamed.
// So each of those numbers becomes a Kind::index, which is renamed as a card is, and the cards themselves are fixed.
// An index may be copied, compared with another, and used on a list of all the cards in their first order, which gives
// its card. Any other use of it, and a fixed card in the result, is a Misguess that ends the reduction.
#pragma once

#include "languages/scripted/code/value.hpp"

namespace shuffleproof::scripted {

// `first` is the number that stands for card 0.
inline void make_index(Value& integer, std::int64_t first) {
  integer.kind = Kind::index;
  integer.ref = static_cast<std::uint32_t>(integer.bits - first);
  integer.bits = first;
}

inline void fix_if_card(Value& value) {
  if (value.is(Kind::card)) value.bits = 1;
}

}  // namespace shuffleproof::scripted
