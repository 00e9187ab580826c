#include "languages/shuffle.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cstdlib>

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

Graph Shuffle::graph(int cards, Effort effort, const std::vector<std::int64_t>* lead) {
  if (cards >= 1 && cards < least_size()) {
    throw InputError(fmt::format("the goal '{}' has no outcome at n = {}", name_of(goal()), cards),
                     fmt::format("give -n {} or more", least_size()));
  }
  Graph graph = explore(*machine(cards), cards, effort, memory_bytes_, lead);
  graph.goal = goal();
  if (graph.sample && needs_whole_deck(graph.goal)) {
    throw InputError(fmt::format("the goal '{}' is about a whole deck, but the result is {} of {} cards",
                                 name_of(graph.goal), *graph.sample, cards),
                     "give --goal set or --goal order");
  }
  return graph;
}

}  // namespace shuffleproof
