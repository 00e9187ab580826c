// Turns the cases of a wide draw into outcomes.
#pragma once

#include <vector>

#include "languages/c/interpreter/run/state.hpp"
#include "languages/c/protocol.hpp"

namespace shuffleproof::c {

// The values of a draw that took one way through the code.
struct Leaf {
  std::shared_ptr<const Domain> domain;
  Arrival arrival;
};

// Fills in the total and the outcomes, which are numbered from 0. Returns the figure of the allowance.
mpq_class weigh(const Draw& draw, std::vector<Leaf> leaves, bool has_allowance, Expansion& expansion);

}  // namespace shuffleproof::c
