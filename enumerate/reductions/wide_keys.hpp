// A sort by keys so wide that ties hardly matter counts as fair, within the allowance.
//
// Keys that all differ are equally likely in each order, whatever the chances of single keys. So an order comes up at
// least if the keys rise strictly along it, and at most if they never fall. Where no key has a chance above q, those
// chances lie between the products of (1 - iq) and of (1 + iq) over i < n, divided by n!.
#pragma once

#include <gmpxx.h>

#include <optional>

#include "enumerate/graph/graph.hpp"
#include "enumerate/graph/key_sort.hpp"

namespace shuffleproof {

// The graph of a fair shuffle with one draw for each card, with the true figures among its assumptions. None if some
// order may be more than `allowed` times as likely as another.
std::optional<Graph> reduce_wide_keys(const KeySort& sort, int cards, const mpq_class& allowed);

}  // namespace shuffleproof
