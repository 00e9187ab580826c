#include <set>

#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "report/figures/tree.hpp"
#include "report/paths_writer.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof {
namespace {

std::optional<Order> wanted_outcome(const std::vector<std::int64_t>& cards, const OutcomeSpace& space) {
  if (cards.empty()) return std::nullopt;
  const std::set<std::int64_t> different(cards.begin(), cards.end());
  if (std::ssize(cards) != space.size || different.size() != cards.size() || *different.begin() < 1 ||
      *different.rbegin() > space.cards) {
    throw InputError(space.is_sample()
                         ? fmt::format("--to must name {} of the cards 1 to {}, none twice", space.size, space.cards)
                         : fmt::format("--to must name each of the cards 1 to {} once", space.cards),
                     "put commas between them");
  }
  Order order;
  for (const std::int64_t card : cards) order.push_back(static_cast<Slot>(card - 1));
  return space.outcome_of(order);
}

// A reduced graph has the right chances, but not the program's paths.
Graph graph_of_paths(Shuffle& shuffle, int cards) {
  Graph graph = shuffle.graph(cards);
  return graph.reduction ? shuffle.unreduced_graph(cards) : std::move(graph);
}

}  // namespace

ExitStatus run_paths(const Invocation& invocation, Output& output) {
  return for_each_run(invocation, output, [&](Input& input, int n, ResultStream& stream) {
    ResultHead head;
    bool is_writing = false;
    const auto write = [&](const Graph& graph) {
      const PathsStyle style{wanted_outcome(invocation.to_order, head.space()), invocation.blank};
      if (stream.format == Format::svg) {
        return stream.add(
            draw_tree({head, tree_of(graph, *input.shuffle().machine(n), limits::tree_leaves, style.to)}));
      }
      const PathList paths(graph);
      is_writing = true;
      write_paths(stream, style, head, paths);
    };
    input.attempt(n, head, [&](Shuffle& shuffle) { work_on_graph(graph_of_paths(shuffle, n), head, write); });
    // Paths stream, so the time can run out with half of them written.
    if (head.failure && is_writing) throw Undecided(head.failure->problem);
    if (head.failure) stream.add_failure(head);
    return head;
  });
}

}  // namespace shuffleproof
