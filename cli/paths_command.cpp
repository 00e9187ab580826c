#include <algorithm>

#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "report/figures/tree.hpp"
#include "report/paths_writer.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof {
namespace {

std::optional<Order> wanted_order(const std::vector<std::int64_t>& cards, int n) {
  if (cards.empty()) return std::nullopt;
  Order order;
  for (const std::int64_t card : cards) order.push_back(static_cast<Slot>(card >= 1 && card <= n ? card - 1 : n));
  if (std::ranges::is_permutation(order, first_order(n))) return order;
  throw InputError(fmt::format("--to must name each of the cards 1 to {} once", n), "put commas between them");
}

}  // namespace

ExitStatus run_paths(const Invocation& invocation, Output& output) {
  Input input(invocation, invocation.shuffles.front());
  ResultHead head;
  input.attempt_on_graph(input.sizes(limits::cards).front(), head, [&](const Graph& graph) {
    const PathsStyle style{invocation.format, wanted_order(invocation.to_order, graph.cards), invocation.blank};
    if (style.format != Format::svg) return write_paths(output, style, head, PathList(graph));
    const PathTree tree = tree_of(graph, *input.shuffle().machine(graph.cards), limits::tree_leaves, style.to);
    write_svg(output, std::vector{draw_tree({head, tree})});
  });
  write_notes_aside(output, invocation.format, head);
  if (!head.failure) return ExitStatus::answered;
  // Paths stream, so the time can run out with half of them written.
  if (!output.is_empty()) throw Undecided(head.failure->problem);
  return write_lone_failure(output, invocation.format, head);
}

}  // namespace shuffleproof
