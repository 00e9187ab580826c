#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "report/positions_writer.hpp"
#include "support/limits.hpp"

namespace shuffleproof {

ExitStatus run_positions(const Invocation& invocation, Output& output) {
  Input input(invocation, invocation.shuffles.front());
  PositionsResult result;
  input.attempt_on_graph(input.sizes(limits::cards).front(), result,
                         [&](const Graph& graph) { result.figures = position_table(graph, invocation.resources); });
  if (result.failure) return write_lone_failure(output, invocation.format, result);
  write_positions(output, invocation.format, result, invocation.resources.threads);
  return ExitStatus::answered;
}

}  // namespace shuffleproof
