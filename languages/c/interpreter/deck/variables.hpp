// Lists what a function can reach through its variables, from their types.
#pragma once

#include <string>
#include <vector>

#include "languages/c/interpreter/deck/sequence.hpp"

namespace shuffleproof::c {

// A number in a parameter or a global, or in a field of one.
struct Scalar {
  std::string name;
  Path path;
  const Type* type = nullptr;
};

struct Variables {
  std::vector<Sequence> sequences;
  std::vector<Scalar> scalars;
};

Variables variables_of(Program& program, Function& function, const std::vector<ObjectId>& globals);

// "pile.size"; or "size" if the owner is `this`.
std::string member_name(const std::string& owner, const Type& type, const Member& member);

// The offsets of the pointers from a node of a list to others, with that to the next node first.
std::vector<std::uint32_t> links_of(const Type& node);

// Whether a card of this type may well be a row of cards: a vector, or an array of more numbers than a card has.
bool may_be_row(const Type& card);

}  // namespace shuffleproof::c
