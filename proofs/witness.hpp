// Searches for figures that show a bias to a reader. No verdict rests on them.
#pragma once

#include <gmpxx.h>

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "enumerate/engines/count.hpp"
#include "languages/catalogue/catalogue.hpp"
#include "languages/shuffle.hpp"

namespace shuffleproof {

// A card, from 0, that reaches a place of the result, from 0, with a chance other than the fair one.
struct PositionBias {
  int cards = 0;
  int origin = 0;
  Slot card = 0;
  Slot position = 0;
  mpq_class chance;
  OutcomeSpace space;
};

enum class Cards { a_few, all };

// The chance furthest from fair among these cards, unless all are fair. The graph must be finished and free of faults.
std::optional<PositionBias> find_position_bias(const Graph& graph, Cards which, const Resources& resources);

// Each of these does only a little work, and gives up where more is needed or the shuffle can fault.
std::optional<PositionBias> glance_at_positions(const Graph& graph, const Resources& resources);
std::optional<Counts> glance_at_counts(const Graph& graph, const Resources& resources);

// A wrong shuffle of the catalogue that has the same text, or deals with the same chances at n = 3, 4 and 5.
const CatalogueEntry* find_look_alike(Shuffle& shuffle, const Resources& resources);

}  // namespace shuffleproof
