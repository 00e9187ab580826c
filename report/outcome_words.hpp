// What the writers call the outcomes of a goal.
#pragma once

#include <cctype>
#include <string>
#include <string_view>

#include "enumerate/engines/outcome_space.hpp"

namespace shuffleproof {

// For any outcome, wanted or not: "order", "sample" or "set".
inline std::string outcome_noun(const OutcomeSpace& space) {
  return space.goal == Goal::set ? "set" : space.is_sample() ? "sample" : "order";
}

// "not a derangement"
inline std::string ruled_out(const OutcomeSpace& space) { return "not a " + std::string(space.noun()); }

inline std::string capitalised(std::string word) {
  word[0] = static_cast<char>(std::toupper(word[0]));
  return word;
}

// The most characters that an outcome takes, with a space between its cards.
inline std::size_t outcome_width(const OutcomeSpace& space) {
  const Order deck = first_order(space.cards);
  return to_text(Order(deck.end() - space.size, deck.end())).size();
}

}  // namespace shuffleproof
