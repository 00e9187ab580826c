// The Markov chain whose states are a node and an order of a small deck. States from which the shuffle goes on alike
// are lumped into one (probabilistic bisimulation), so a reshuffle forgets the order that it began with.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "enumerate/engines/orders.hpp"

namespace shuffleproof {

struct OrderChain {
  struct Transition {
    std::size_t target;
    mpz_class weight;  // its chance, times the denominator
    bool operator<(const Transition& other) const {
      return target != other.target ? target < other.target : weight < other.weight;
    }
  };

  // State 0 is at the first draw. A state that has ended leads only to itself.
  std::vector<std::vector<Transition>> transitions;
  std::map<std::size_t, Order> ended;
  mpz_class denominator = 1;
};

// The graph must be finished and free of faults. None if there are too many cards or states.
std::optional<OrderChain> order_chain_of(const Graph& graph);

}  // namespace shuffleproof
