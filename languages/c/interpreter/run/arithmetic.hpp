// Arithmetic on values of every kind: numbers, pointers, terms, cards and what is not known.
#pragma once

#include "languages/c/interpreter/run/memory.hpp"

namespace shuffleproof::c {

// An operation of one operand takes the number 0 as its second.
Value compute(Memory& memory, Operation operation, Value left, Value right);

// base + index * stride, for a signed index of this width.
Value offset_pointer(Memory& memory, Value base, Value index, std::uint8_t index_width, std::uint64_t stride);

// What the call at which the state stands returns: for one value of its draw, or else as a term of the draw.
Value drawn_value(Memory& memory, std::optional<Exact> value);

}  // namespace shuffleproof::c
