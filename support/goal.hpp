// What a shuffle is meant to do: which outcomes should be equally likely.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace shuffleproof {

enum class Goal : std::uint8_t {
  order,        // all orders of the deck; for a sample, all ordered choices of its K cards
  set,          // all sets of K cards
  derangement,  // all orders that leave no card in place, and no other comes up
  cycle,        // all orders that are one cycle, and no other comes up
};
inline constexpr std::array<std::string_view, 4> goal_names{"order", "set", "derangement", "cycle"};

constexpr std::string_view name_of(Goal goal) { return goal_names[static_cast<std::size_t>(goal)]; }

constexpr bool needs_whole_deck(Goal goal) { return goal == Goal::derangement || goal == Goal::cycle; }

}  // namespace shuffleproof
