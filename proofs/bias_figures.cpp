#include "proofs/bias_figures.hpp"

#include <algorithm>

#include "enumerate/engines/key_sort_counts.hpp"
#include "proofs/chance_words.hpp"
#include "support/limits.hpp"

namespace shuffleproof {
namespace {

bool is_biased(const ProvedStep& step) { return step.step.claim.outcome == kernel::Outcome::biased; }
std::int64_t first_size(const ProvedStep& step) { return step.step.claim.sizes.first; }

// The least n at which the shuffle is biased, even if it was not asked about. None if that would take much work.
std::optional<std::int64_t> smallest_failing_size(const ProvedSizes& proved, std::int64_t least,
                                                  std::int64_t first_found, Prover& side) {
  constexpr std::int64_t greatest_tried = 64;
  for (std::int64_t n = std::max<std::int64_t>(2, least); n < first_found; ++n) {
    if (std::ranges::binary_search(proved.steps, n, {}, first_size)) continue;
    const std::optional<ProvedStep> step = n <= greatest_tried ? side.by_graph(n) : std::nullopt;
    if (!step) return std::nullopt;
    if (is_biased(*step)) return n;
  }
  return first_found;
}

// Riffles, and a sort by random keys, have a formula for their counts.
std::optional<Counts> closed_form(const Prover& prover, std::int64_t cards) {
  if (cards > limits::summarised_cards) return std::nullopt;
  const std::optional<KeySort> sort = prover.subject().key_sort(static_cast<int>(cards));
  return sort && can_count(*sort, static_cast<int>(cards))
             ? std::optional(count_key_sort(*sort, static_cast<int>(cards)))
             : std::nullopt;
}

// Empty if neither the counts nor the positions are in easy reach, or if those positions are all fair.
std::string size_of_bias(const Graph& graph, const Resources& resources) {
  if (const auto counts = glance_at_counts(graph, resources)) return bias_in_words(*counts);
  const auto bias = glance_at_positions(graph, resources);
  return bias ? bias_in_words(*bias) : "";
}

}  // namespace

void show_bias(const Shuffle& shuffle, const ProvedSizes& proved, Prover& prover, Prover& side,
               const Resources& resources, CheckResult& result) {
  // The last graph that was proved is still at hand, and may be too large for a glance.
  const auto graph_at = [&](std::int64_t n) -> const Graph& {
    return (proved.has_at_hand(n) ? prover : side).checker().graph(n);
  };
  const std::int64_t asked = first_size(*std::ranges::find_if(proved.steps, is_biased));
  on_the_side([&] { result.smallest_failing_size = smallest_failing_size(proved, shuffle.least_size(), asked, side); });
  const std::int64_t least = result.smallest_failing_size.value_or(asked);

  // The bias of a smaller deck says little about the size that was asked for, so that size gets its own figure.
  if (asked != least) {
    on_the_side([&] {
      const std::optional<Counts> counts = closed_form(side, asked);
      result.bias = counts ? bias_in_words(*counts) : size_of_bias(graph_at(asked), resources);
    });
  }
  result.witness_counts = closed_form(side, least);
  if (!result.witness_counts) result.witness_counts = glance_at_counts(graph_at(least), resources);
  if (result.witness_counts) {
    result.witness = witness_in_words(*result.witness_counts);
    if (asked == least) result.bias = bias_in_words(*result.witness_counts);
  } else if (const auto bias = glance_at_positions(graph_at(least), resources)) {
    result.witness = bias_in_words(*bias);
  }
}

}  // namespace shuffleproof
