#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "report/figures/heat_map.hpp"
#include "report/positions_writer.hpp"
#include "support/limits.hpp"

namespace shuffleproof {

ExitStatus run_positions(const Invocation& invocation, Output& output) {
  Input input(invocation, invocation.shuffles.front());
  PositionsResult result;
  input.attempt_on_graph(input.sizes(limits::cards).front(), result, [&](const Graph& graph) {
    if (invocation.format == Format::svg) require_mappable(graph.cards);
    result.figures = position_table(graph, invocation.resources);
  });
  if (result.failure) return write_lone_failure(output, invocation.format, result);
  if (invocation.format == Format::svg) {
    write_svg(output, std::vector{draw_heat_map(result)});
  } else {
    write_positions(output, invocation.format, result, invocation.resources.threads);
  }
  write_notes_aside(output, invocation.format, result);
  return ExitStatus::answered;
}

}  // namespace shuffleproof
