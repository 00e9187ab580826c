// Counts how many paths lead to each outcome of the graph's goal.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "enumerate/engines/orders.hpp"
#include "enumerate/engines/outcome_space.hpp"
#include "enumerate/graph/graph.hpp"
#include "support/resources.hpp"

namespace shuffleproof {

enum class Method { automatic, walk, sweep };

struct CountRequest {
  Method method = Method::automatic;
  bool every_order = false;         // fill Counts::table, which takes at least 8 n! bytes
  std::size_t top = 1;              // how many of the likeliest orders to keep; at least 1
  std::size_t instruction_set = 0;  // an index into sweep::vector_codes(), where the fastest comes first
};

struct OrderCount {
  Order order;
  mpz_class count;
  bool operator==(const OrderCount&) const = default;
};

// An outcome has probability count / total.
struct Counts {
  int cards = 0;
  OutcomeSpace space;
  mpz_class total;
  bool total_is_paths = false;         // else it is the least common denominator, and the counts are weights
  std::optional<mpz_class> paths;      // none if a retry loop makes them endless
  mpz_class reached;                   // of the wanted outcomes
  std::vector<OrderCount> likeliest;   // descending; ties go to the lexicographically first
  OrderCount rarest;                   // of the wanted outcomes; likewise, and perhaps never reached
  std::optional<OrderCount> unwanted;  // the likeliest of those that the goal rules out, if any comes up
  mpq_class total_variation;
  CountTable table;  // by the ranks of `space`

  bool uniform() const { return total_variation == 0; }
};

// The graph must be finished and free of faults. The sweep takes time edges × n!, and the walk one step a path.
// Throws Undecided, before it takes the memory, for work that cannot fit.
Counts count_orders(const Graph& graph, const CountRequest& request, const Resources& resources);

// Throws Undecided if the orders of so many cards cannot be counted, though small samples may be.
// Saves building a graph in vain.
void require_countable(int cards);

}  // namespace shuffleproof
