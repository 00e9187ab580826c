// Short ways to get from a name or a program to its graph and counts.
#pragma once

#include <doctest/doctest.h>

#include <string>

#include "enumerate/engines/count.hpp"
#include "enumerate/graph/faults.hpp"
#include "languages/catalogue/catalogue.hpp"
#include "languages/shuffle.hpp"

namespace shuffleproof::testing {

inline std::unique_ptr<Shuffle> shuffle_of(const std::string& name_or_program, const ShuffleOptions& options = {}) {
  const bool is_name = find_in_catalogue(name_or_program) != nullptr;
  return open_shuffle(is_name ? load_source(name_or_program, options)
                              : Source{"test", Language::program, name_or_program, options});
}

inline Graph graph_of(const std::string& name_or_program, int cards, const ShuffleOptions& options = {}) {
  return shuffle_of(name_or_program, options)->graph(cards);
}

inline Counts counts_of(const std::string& name_or_program, int cards, const ShuffleOptions& options = {}) {
  const Graph graph = graph_of(name_or_program, cards, options);
  REQUIRE_FALSE(find_fault(graph));
  REQUIRE_FALSE(graph.unfinished);
  return count_orders(graph, {.every_order = true}, {.threads = 2});
}

// "4 5 5 5 4 4 of 27"
inline std::string listed(const Counts& counts) {
  std::string text;
  for (std::uint64_t rank = 0; rank < counts.table.size(); ++rank) text += counts.table.at(rank).get_str() + " ";
  return text + "of " + counts.total.get_str();
}

inline mpz_class power(const mpz_class& base, unsigned long exponent) {
  mpz_class result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent);
  return result;
}

}  // namespace shuffleproof::testing
