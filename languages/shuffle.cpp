#include "languages/shuffle.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cstdlib>

#include "enumerate/graph/faults.hpp"
#include "enumerate/reductions/wide_keys.hpp"
#include "languages/common/allowance.hpp"
#include "support/errors.hpp"

namespace shuffleproof {

std::vector<std::string> as_typed(const ShuffleOptions& options) {
  std::vector<std::string> typed;
  const auto add = [&](std::string_view option, const std::string& value) {
    if (!value.empty()) typed.push_back(fmt::format("{} {}", option, value));
  };
  for (const auto& [name, value] : options.parameters) add("--set", name + "=" + value.get_str());
  if (options.rand_max) add("--rand-max", std::to_string(*options.rand_max));
  if (options.take) add("--take", std::to_string(*options.take));
  if (options.goal) add("--goal", std::string(name_of(*options.goal)));
  add("--function", options.function);
  add("--deck", options.deck);
  add("--std", options.standard);
  for (const std::string& folder : options.include_folders) add("-I", folder);
  for (const std::string& macro : options.macros) add("-D", macro);
  for (const std::string& function : options.fair_draws) add("--random", function);
  return typed;
}

Goal Shuffle::goal() const {
  const ShuffleOptions& options = source().options;
  return options.goal.value_or(own_goal().value_or(options.take ? Goal::set : Goal::order));
}

int Shuffle::least_size() const {
  const std::int64_t taken = std::clamp<std::int64_t>(source().options.take.value_or(1), -INT_MAX, INT_MAX);
  return std::max({static_cast<int>(std::abs(taken)), own_least_size(), goal() == Goal::derangement ? 2 : 1});
}

void Shuffle::require_outcome(int cards, std::optional<int> sample) const {
  if (cards >= 1 && cards < least_size()) {
    throw InputError(fmt::format("the goal '{}' has no outcome at n = {}", name_of(goal()), cards),
                     fmt::format("give -n {} or more", least_size()));
  }
  if (sample && needs_whole_deck(goal())) {
    throw InputError(fmt::format("the goal '{}' is about a whole deck, but the result is {} of {} cards",
                                 name_of(goal()), *sample, cards),
                     "give --goal set or --goal order");
  }
}

Graph Shuffle::graph(int cards, Effort effort, const std::vector<std::int64_t>* lead) {
  require_outcome(cards);
  const bool is_glance = effort == Effort::glance && lead == nullptr;
  if (is_glance && vain_glance_ && vain_glance_->cards == cards) return *vain_glance_;
  Graph graph = explore(*machine(cards), cards, effort, memory_bytes_, lead, [&] { return shortcut(cards, effort); });
  graph.goal = goal();
  require_outcome(cards, graph.sample);
  if (is_glance && graph.unfinished) vain_glance_ = graph;
  return graph;
}

Graph Shuffle::unreduced_graph(int cards) {
  Graph graph = explore(*machine(cards), cards, Effort::full, memory_bytes_);
  graph.goal = goal();
  return graph;
}

std::optional<Graph> Shuffle::shortcut(int cards, Effort effort) {
  if (const std::optional<KeySort> sort = key_sort(cards)) return graph_of_wide_keys(*sort, cards);
  if (std::optional<Graph> graph = reduced_graph(cards)) return graph;
  for (const Variant variant : {Variant::index_lists, Variant::postponed_draws}) {
    const std::unique_ptr<Machine> other = variant_machine(variant, cards);
    if (!other) continue;
    Graph graph = explore(*other, cards, effort, memory_bytes_);
    // If a fault is the program's, plain exploring has its draws.
    if (graph.unfinished || find_fault(graph)) continue;
    if (variant == Variant::postponed_draws) graph.reduction = Reduction::postponed_draws;
    return graph;
  }
  return std::nullopt;
}

std::optional<Graph> Shuffle::folded_graph(int cards) {
  const std::unique_ptr<Machine> folding = cards >= least_size() ? folding_machine(cards) : nullptr;
  if (!folding) return std::nullopt;
  Graph graph = explore(*folding, cards, Effort::glance, memory_bytes_);
  // With many states for each card and no test, the loops are short, and with many tests the turns are not alike.
  constexpr std::size_t most_tests = 20;
  const bool may_be_long = !graph.loop_tests.empty() || std::ssize(graph.nodes) <= std::int64_t{4} * cards;
  if (graph.unfinished && graph.faults.empty() && may_be_long && graph.loop_tests.size() <= most_tests) {
    graph = explore(*folding, cards, Effort::full, memory_bytes_);
  }
  graph.goal = goal();
  return graph.unfinished || !graph.faults.empty() ? std::nullopt : std::optional(std::move(graph));
}

std::optional<KeySort> Shuffle::narrow_key_sort(int cards) {
  if (goal() != Goal::order || source().options.take) return std::nullopt;
  std::optional<KeySort> sort = key_sort(cards);
  return sort && !graph_of_wide_keys(*sort, cards) ? sort : std::nullopt;
}

// The program language has no allowance, and --rand-max turns it off.
std::optional<Graph> Shuffle::graph_of_wide_keys(const KeySort& sort, int cards) const {
  const ShuffleOptions& options = source().options;
  if (source().language == Language::program || options.rand_max) return std::nullopt;
  std::optional<Graph> graph = reduce_wide_keys(sort, cards, native::allowed_ratio());
  if (graph && options.take && std::abs(*options.take) < cards) graph->sample = std::abs(*options.take);
  return graph;
}

}  // namespace shuffleproof
