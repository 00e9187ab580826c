// Short ways to make the parts of a tree that the text only implies. A name in brackets is one that no text can spell.
#pragma once

#include <algorithm>
#include <string>
#include <utility>

#include "languages/pseudocode/syntax.hpp"

namespace shuffleproof::syntax {

inline Expression number_at(Place place, int value) { return {.place = place, .number = value}; }

inline Expression variable_at(Place place, std::string name) {
  return {.op = Operator::variable, .place = place, .name = std::move(name)};
}

template <class... Operands>
Expression apply(Operator op, Place place, Operands... operands) {
  Expression parent{.op = op, .place = place, .depth = std::max({operands.depth...}) + 1};
  parent.operands.reserve(sizeof...(operands));
  (parent.operands.push_back(std::move(operands)), ...);
  return parent;
}

inline Expression cell_at(Place place, std::string array, Expression index) {
  Expression cell = apply(Operator::cell, place, std::move(index));
  cell.name = std::move(array);
  return cell;
}

inline Expression plus(Expression left, int amount) {
  if (amount == 0) return left;
  const Place place = left.place;
  return apply(amount > 0 ? Operator::add : Operator::subtract, place, std::move(left),
               number_at(place, std::max(amount, -amount)));
}

// Whether the two are written alike and make no draw, so that they have the same value.
inline bool is_same(const Expression& left, const Expression& right) {
  return left.op == right.op && left.op != Operator::random && left.number == right.number && left.name == right.name &&
         std::ranges::equal(left.operands, right.operands, is_same);
}

// Marks the flag of a number that the text puts in a set or looks for there, as against the flags that clearing and
// listing the set go through. A cell has no other use for its number.
inline Expression as_member(Expression flag) {
  flag.number = 1;
  return flag;
}
inline bool is_member(const Expression& cell) { return cell.number != 0; }

}  // namespace shuffleproof::syntax
