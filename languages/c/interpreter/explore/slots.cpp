#include "languages/c/interpreter/explore/slots.hpp"

#include <algorithm>
#include <numeric>

namespace shuffleproof::c {

std::vector<Slot> in_order(std::uint32_t cards) {
  std::vector<Slot> order(cards);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

Move move_between(const std::vector<Slot>& before, const std::vector<Slot>& after) {
  std::vector<Slot> slot_of(before.size());
  for (std::size_t slot = 0; slot < before.size(); ++slot) slot_of[before[slot]] = slot;
  Move move;
  for (std::size_t slot = 0; slot < after.size(); ++slot) {
    if (slot_of[after[slot]] != slot) move.push_back({static_cast<Slot>(slot), slot_of[after[slot]]});
  }
  return move;
}

std::vector<Slot> with_absent_cards(std::vector<Slot> present, const State& state, const std::vector<Slot>& before) {
  if (present.size() == before.size()) return present;
  std::vector<bool> is_placed = state.unborn;
  is_placed.resize(before.size());
  for (const Slot card : present) is_placed[card] = true;
  std::ranges::copy_if(before, std::back_inserter(present), [&](Slot card) { return !is_placed[card]; });
  for (std::size_t card = 0; card < state.unborn.size(); ++card) {
    if (state.unborn[card]) present.push_back(card);
  }
  return present;
}

}  // namespace shuffleproof::c
