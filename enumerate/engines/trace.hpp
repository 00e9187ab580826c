// Follows one path, straight on the machine: no graph is built, so a shuffle of too many states can be traced too.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "enumerate/engines/orders.hpp"
#include "enumerate/graph/machine.hpp"

namespace shuffleproof {

struct TraceStep {
  Place place;
  std::int64_t value = 0;
  std::int64_t lowest = 0;  // of the values that the draw could have had
  std::int64_t highest = 0;
  Order cards;  // in order of appearance, at the next draw or the end; a sample stands alone at the end
};

struct Trace {
  Order first_cards;  // at the first draw
  std::vector<TraceStep> steps;
  mpq_class chance = 1;         // of exactly these draws
  std::optional<int> sample;    // K, if the path ends with a sample
  std::optional<Fault> fault;   // if the path ends in one
  std::optional<Place> wanted;  // the draw at which the given values ran out, if they did

  std::vector<std::int64_t> draws() const;
  const Order& last_cards() const { return steps.empty() ? first_cards : steps.back().cards; }
};

struct Seed {
  std::uint64_t value;
};

// The values to replay, or a seed, which deals the same on every platform.
using DrawSource = std::variant<std::vector<std::int64_t>, Seed>;

// Throws InputError for a value that its draw cannot give, or for values left over.
Trace trace_path(Machine& machine, int cards, const DrawSource& source);

}  // namespace shuffleproof
