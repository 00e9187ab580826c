// A set of states, described cell by cell: the hypothesis of the induction in redraws.hpp.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "enumerate/reductions/watched_machine.hpp"

namespace shuffleproof::redraws {

// What all the states of a pattern hold in one cell.
struct Fact {
  enum class Kind : std::uint8_t {
    plain,        // `bits`
    fixed_card,   // that part of the card `index`
    chosen_card,  // that part of the card that was chosen in turn `index`
    of_item,      // one content while the item `index` is free, and another once it is taken
    unknown,
    absent,  // only in a list of changes
  };

  CellName name = 0;
  Kind kind = Kind::unknown;
  int index = 0;
  std::uint64_t bits = 0;
  bool operator==(const Fact&) const = default;
};

// It also serves for the changes to another pattern, and then lists just the cells that change.
struct Pattern {
  std::string control;
  std::vector<Fact> facts;  // in ascending order of name
  bool operator==(const Pattern&) const = default;

  Pattern with(const Pattern& changes) const;

  // The changes to this pattern that `first` and then `second` make together.
  Pattern changes_by(const Pattern& first, const Pattern& second) const;

  // Takes in the states of the other as well. Throws NotReducible if they stand elsewhere in the program.
  void widen(const Pattern& other);

  bool covers(const Pattern& other) const;
};

// Null if the ascending list lacks the name.
template <class Named>
const Named* find(const std::vector<Named>& list, CellName name) {
  const auto found = std::ranges::lower_bound(list, name, {}, &Named::name);
  return found != list.end() && found->name == name ? &*found : nullptr;
}

// Calls `visit(left, right)` for each name in either of two ascending lists, with null for the one that lacks it.
template <class Named>
void for_each_name(const std::vector<Named>& lefts, const std::vector<Named>& rights, const auto& visit) {
  auto left = lefts.begin();
  auto right = rights.begin();
  while (left != lefts.end() || right != rights.end()) {
    const bool has_left = left != lefts.end() && (right == rights.end() || left->name <= right->name);
    const bool has_right = right != rights.end() && (left == lefts.end() || right->name <= left->name);
    visit(has_left ? &*left++ : nullptr, has_right ? &*right++ : nullptr);
  }
}

// Likewise, but only where they differ, which is seldom.
template <class Named>
void for_each_difference(const std::vector<Named>& lefts, const std::vector<Named>& rights, const auto& visit) {
  const Named* left = lefts.data();
  const Named* right = rights.data();
  const Named* const left_end = left + lefts.size();
  const Named* const right_end = right + rights.size();
  while (true) {
    std::tie(left, right) = std::mismatch(left, left_end, right, right_end);
    const bool has_left = left != left_end && (right == right_end || left->name <= right->name);
    const bool has_right = right != right_end && (left == left_end || right->name <= left->name);
    if (!has_left && !has_right) return;
    visit(has_left ? left++ : nullptr, has_right ? right++ : nullptr);
  }
}

inline void require(bool premise) {
  if (!premise) throw NotReducible();
}

}  // namespace shuffleproof::redraws
