// Works out which elements of a sequence are cards, and what tells the function how many there are.
#pragma once

#include "languages/c/interpreter/deck/trial.hpp"

namespace shuffleproof::c {

// The value of an integer neighbour, if it has a plain one.
std::optional<std::int64_t> value_of(Memory& memory, const Neighbour& neighbour);

// The parameters that give the length and the size of the elements behind a void*, as they do for qsort.
struct UntypedArray {
  Neighbour count;
  Neighbour element_size;
};
std::optional<UntypedArray> untyped_array(const Sequence& sequence);

// Makes the cards behind a void* so many plain bytes each.
void give_element_size(Unit& unit, Sequence& sequence, std::uint32_t size);

// Fills in what Sequence says that a survey finds out.
void measure(Unit& unit, Setting& setting, std::size_t sequence, const Trial& trial);

}  // namespace shuffleproof::c
