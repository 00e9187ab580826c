// Guesses, from its first try, what a shuffle that draws again is choosing among. Nothing here is trusted.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "enumerate/reductions/watched_machine.hpp"

namespace shuffleproof::redraws {

// Items are numbered from 0, and an item that is a card has the card's number.
struct Items {
  bool are_cards = false;  // else they are places
  std::map<CellName, int> owner_of;
};

// Throws NotReducible unless the first try can deal a card in just n ways.
Items guess_items(const WatchedState& first, int cards, const std::function<WatchedDraw(const WatchedState&)>& resume);

// The items that a path has taken.
struct History {
  static constexpr int never = -1;

  explicit History(int items) : turn_of(items, never) {}

  int turns() const { return static_cast<int>(in_order.size()); }
  bool is_free(int item) const { return turn_of[item] == never; }
  void take(int item) {
    turn_of[item] = turns();
    in_order.push_back(item);
  }

  std::vector<int> in_order;
  std::vector<int> turn_of;  // for each item
};

// A path of the next turn.
struct Extension {
  std::size_t path = 0;
  int item = 0;
};

// Few extensions, among which each item is free somewhere and taken somewhere, if that is so of the paths.
std::vector<Extension> extend_to_cover(const std::vector<History>& paths, int items);

// n extensions, among which each item has been taken in each turn, if the paths were all made by this function.
std::vector<Extension> extend_in_rotation(const std::vector<History>& paths, int items);

}  // namespace shuffleproof::redraws
