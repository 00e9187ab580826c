// Answers a question about the result of a shuffle exactly, and again for a shuffle that meets its goal.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <string_view>
#include <vector>

#include "enumerate/graph/graph.hpp"
#include "support/resources.hpp"

namespace shuffleproof {

struct ValueChance {
  std::int64_t value = 0;
  mpq_class chance;
  mpq_class fair_chance;
  bool operator==(const ValueChance&) const = default;
};

struct ChanceFigures {
  bool is_condition = false;
  mpq_class mean;  // of a condition, its chance
  mpq_class fair_mean;
  std::vector<ValueChance> distribution;  // ascending, of the values that either can give; empty if it is out of reach
};

// Throws InputError if the text is no question at any size.
void check_question(std::string_view text);

// The graph must be finished and free of faults. A sample is read in the order in which it was dealt. Throws InputError
// where the question has no value, and Undecided if it is out of reach.
ChanceFigures answer_question(const Graph& graph, std::string_view text, const Resources& resources);

}  // namespace shuffleproof
