#include <algorithm>

#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "enumerate/engines/draws.hpp"
#include "report/draws_writer.hpp"
#include "support/limits.hpp"

namespace shuffleproof {

ExitStatus run_draws(const Invocation& invocation, Output& output) {
  std::vector<DrawsResult> results;
  ExitStatus status = ExitStatus::answered;
  // Progress counts the sizes, so the end of one must not clear it.
  Invocation quiet = invocation;
  quiet.resources.progress = [](double) {};
  for (Input& input : inputs_of(quiet)) {
    const std::vector<int> sizes = input.sizes(limits::cards);
    for (const int n : sizes) {
      if (n > sizes.front()) invocation.resources.progress((n - sizes.front()) / static_cast<double>(sizes.size()));
      DrawsResult& result = results.emplace_back();
      const auto count_draws = [&](const Graph& graph) {
        result.figures.expected = expected_draws(graph);
        if (invocation.at_most) result.figures.at_most = chance_of_at_most(graph, *invocation.at_most);
      };
      input.attempt(n, result, [&](Shuffle& shuffle) {
        Graph graph = shuffle.graph(n);
        if (graph.reduction == Reduction::postponed_draws) graph = shuffle.unreduced_graph(n);
        work_on_graph(graph, result, count_draws);
      });
      status = std::max(status, result.status());
      if (result.status() >= ExitStatus::bad_input) break;  // a larger deck would fare no better
    }
  }
  invocation.resources.progress(1);
  write_draws(output, invocation.format, results, invocation.at_most);
  return status;
}

}  // namespace shuffleproof
