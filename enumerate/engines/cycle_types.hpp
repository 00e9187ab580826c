// Counts a shuffle that treats all positions alike, such as a run of random swaps.
//
// If the arcs from each stage to each other are closed under conjugation, every table of the flow is a class function:
// the count of an order depends only on the lengths of its cycles. So 30 counts stand for the 9! orders of nine cards.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <map>
#include <optional>
#include <span>

#include "enumerate/engines/flow.hpp"

namespace shuffleproof {

// How many cycles an order of under 16 cards has of each length, in four bits for each.
using CycleType = std::uint64_t;

CycleType cycle_type_of(std::span<const Slot> order);

// The count of one order of each type, out of flow.total(). None for a flow of another kind.
std::optional<std::map<CycleType, mpz_class>> count_by_cycle_type(const Flow& flow);

}  // namespace shuffleproof
