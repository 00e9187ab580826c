#include "report/figures/path_tree.hpp"

#include "enumerate/engines/paths.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {

PathTree tree_of(const Graph& graph, Machine& machine, std::size_t most_leaves, std::optional<Order> lit) {
  const auto refuse = [&](const std::string& found, const std::string& most) {
    throw Undecided(fmt::format("{}, and a tree shows up to {}", found, most), "try a smaller n, or a table");
  };
  if (graph.cards > limits::tree_cards) {
    refuse("there are " + counted(graph.cards, "card"), std::to_string(limits::tree_cards));
  }
  const PathList paths(graph);
  const bool prunes = paths.size() > most_leaves;
  const std::string most = with_commas(most_leaves);
  if (prunes && !lit) refuse("there are " + counted(paths.size(), "path"), most);

  PathTree tree{{}, paths.leaves_out_tries(), std::move(lit)};
  paths.for_each([&](const Path& path) {
    if (prunes && tree.lit && path.order != *tree.lit) return;
    if (tree.leaves.size() == most_leaves) refuse("there are over " + most + " paths", most);
    if (path.draws.size() > limits::tree_draws) {
      refuse("a path has " + counted(path.draws.size(), "draw"), std::to_string(limits::tree_draws));
    }
    const std::vector<std::int64_t> draws(path.draws.begin(), path.draws.end());
    tree.leaves.push_back({trace_path(machine, graph.cards, draws), path.order, path.chance.value});
  });
  return tree;
}

}  // namespace shuffleproof
