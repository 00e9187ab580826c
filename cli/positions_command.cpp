#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "report/figures/heat_map.hpp"
#include "report/positions_writer.hpp"

namespace shuffleproof {

ExitStatus run_positions(const Invocation& invocation, Output& output) {
  return for_each_run(invocation, output, [&](Input& input, int n, ResultStream& stream) -> ResultHead {
    PositionsResult result;
    input.attempt_on_graph(n, result, [&](const Graph& graph) {
      if (stream.format == Format::svg) require_mappable(n);
      result.figures = position_table(graph, invocation.resources);
    });
    if (result.failure) {
      stream.add_failure(result);
    } else if (stream.format == Format::svg) {
      stream.add(draw_positions(result));
    } else {
      write_positions(stream, result, invocation.resources.threads);
    }
    return result;
  });
}

}  // namespace shuffleproof
