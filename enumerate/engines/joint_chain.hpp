// The joint chances of where a few cards end, or of which cards end in a few positions. Following m cards is a Markov
// chain on n^m states, and following m positions is the same chain run backwards.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "enumerate/engines/flow.hpp"
#include "support/resources.hpp"

namespace shuffleproof {

enum class Followed : std::uint8_t { cards, positions };

// A state is a list of m slots, as the digits of a number in base n.
struct WeightedState {
  std::size_t state;
  mpz_class weight;  // positive
};

// The chain is linear, so one pass from several states gives the weighted sum of a pass from each.
using ChainStart = std::vector<WeightedState>;

std::size_t chain_states(int cards, std::size_t followed);  // SIZE_MAX if they are too many to hold

// Runs the chain from each start, and tells `arrive` the weight of each state that it reaches, out of flow.total().
// Calls for different starts may come on different threads. Throws Undecided for work that cannot fit.
void run_joint_chain(const Flow& flow, Followed followed, std::size_t count, std::span<const ChainStart> starts,
                     const Resources& resources,
                     const std::function<void(std::size_t start, std::size_t state, const mpz_class& weight)>& arrive);

}  // namespace shuffleproof
