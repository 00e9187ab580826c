// The decision tree: a fork for each draw, the cards after it, and a leaf for each path.
#pragma once

#include <string>

#include "report/figures/canvas.hpp"
#include "report/figures/path_tree.hpp"

namespace shuffleproof {

// It must not be a failure.
Figure draw_tree(const TreeResult& result);

// "#77aadd": light enough to bear dark lettering. Past three cards, orders with the same first card share a hue.
std::string colour_of(const Order& outcome, const OutcomeSpace& space);

}  // namespace shuffleproof
