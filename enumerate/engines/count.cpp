#include "enumerate/engines/count.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "enumerate/engines/cycle_types.hpp"
#include "enumerate/engines/samples.hpp"
#include "enumerate/engines/sweep/sweep.hpp"
#include "enumerate/engines/tally.hpp"
#include "enumerate/engines/walk.hpp"
#include "enumerate/graph/components.hpp"
#include "support/deadline.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

struct PathCensus {
  std::optional<mpz_class> paths;
  bool equally_likely = false;
};

PathCensus take_census(const Graph& graph) {
  const Components components(graph);
  if (components.has_loops()) return {};
  // If two paths to a node differ in chance, they still do once both have gone on to the end in the same way.
  struct Arrivals {
    mpz_class paths;
    mpq_class chance_of_each;
  };
  std::vector<Arrivals> arrivals(graph.nodes.size());
  arrivals[Graph::start] = {1, 1};
  bool equally_likely = true;
  for (std::uint32_t component = components.size(); component-- > 0;) {
    poll_deadline();
    const NodeId node = components.members(component).front();
    if (node == Graph::end) continue;
    const Arrivals here = std::move(arrivals[node]);
    for (const Edge& edge : graph.edges_of(node)) {
      Arrivals& there = arrivals[edge.target];
      if (equally_likely) {
        const mpq_class chance = here.chance_of_each * graph.chances[edge.chance] / edge.draws.count;
        equally_likely = there.paths == 0 || there.chance_of_each == chance;
        there.chance_of_each = chance;
      }
      there.paths += here.paths * edge.draws.count;
    }
  }
  return {arrivals[Graph::end].paths, equally_likely};
}

// `count_of` gives the count of the order with a rank, in as many limbs as the total has or fewer.
void digest_counts(const std::function<std::span<const mp_limb_t>(std::uint64_t)>& count_of, const mpz_class& total,
                   const sweep::Layout& layout, const sweep::Adder& adder, sweep::Digest& digest, int threads) {
  const std::size_t width = mpz_size(total.get_mpz_t());
  parallel_for(layout.blocks(), threads, [&](std::size_t block, int /*thread*/) {
    poll_deadline();
    const sweep::Places places = layout.places_of(block);
    std::vector<mp_limb_t> limbs(layout.block_size() * width);
    for (std::size_t relative = 0; relative < layout.block_size(); ++relative) {
      if (const std::optional<std::uint64_t> rank = layout.rank_of(places, relative))
        std::ranges::copy(count_of(*rank), &limbs[layout.index_of(relative) * width]);
    }
    digest.add(places, {reinterpret_cast<std::byte*>(limbs.data()), width * sizeof(mp_limb_t), layout.block_size()},
               adder);
  });
}

// Finding the cycles of an order takes about as long as the sweep does for so many arcs.
bool is_worth_cycle_types(const Flow& flow) {
  constexpr std::size_t enough_arcs = 250;
  std::size_t arcs = 0;
  for (const Stage& stage : flow.stages) arcs += stage.arcs.size();
  return arcs >= enough_arcs;
}

// The counts are of `paths` if that is given.
Counts count_whole_orders(const Graph& graph, const std::optional<mpz_class>& paths, const CountRequest& request,
                          const Resources& resources) {
  require_countable(graph.cards);
  // The sweep skips empty blocks and folds trees of draws, so it is the better choice even where paths are few.
  const bool walks = request.method == Method::walk;
  const Flow flow = flow_of(graph, walks ? Folding::none : Folding::single_arcs);
  const sweep::Layout layout(flow);
  const mpz_class digest_bytes = sweep::Digest::bytes_for(flow, request);
  const auto by_type =
      request.method == Method::automatic && is_worth_cycle_types(flow) ? count_by_cycle_type(flow) : std::nullopt;
  const mpz_class engine_bytes = by_type ? 0
                                 : walks ? walk::estimate_bytes(flow, resources)
                                         : sweep::estimate_bytes(flow, layout);
  resources.require_memory(engine_bytes + digest_bytes,
                           fmt::format("{} the {}",
                                       request.every_order && OutcomeSpace::of(graph).is_every_order()
                                           ? "listing (without --summary or --top)"
                                           : "counting",
                                       counted(order_count(graph.cards), "order")));

  sweep::Digest digest(flow, layout, request, paths);
  const sweep::VectorCode& code = sweep::vector_codes()[request.instruction_set];
  if (by_type) {
    const auto count_of = [&](std::uint64_t rank) {
      const mpz_class& count = by_type->at(cycle_type_of(order_at(rank, flow.cards)));
      return std::span(mpz_limbs_read(count.get_mpz_t()), mpz_size(count.get_mpz_t()));
    };
    digest_counts(count_of, flow.total(), layout, sweep::Adder(code), digest, resources.threads);
  } else if (walks) {
    const CountTable table = walk::run(flow, resources);
    digest_counts([&](std::uint64_t rank) { return table.limbs_at(rank); }, flow.total(), layout, sweep::Adder(code),
                  digest, resources.threads);
  } else {
    sweep::run(flow, layout, code, resources, digest_bytes.get_ui(), digest);
  }
  return std::move(digest).finish();
}

Counts count_by_goal(const Graph& graph, const std::optional<mpz_class>& paths, const CountRequest& request,
                     const Resources& resources) {
  const OutcomeSpace space = OutcomeSpace::of(graph);
  if (space.is_every_order()) return count_whole_orders(graph, paths, request, resources);

  // The sweep spends far less on an order than count_samples does on an outcome.
  constexpr int orders_per_outcome = 100;
  const bool has_few =
      graph.cards > limits::counted_cards || space.possible() * orders_per_outcome < factorial(graph.cards);
  if (has_few && request.method == Method::automatic && !needs_whole_deck(space.goal)) {
    const Flow flow = flow_of(graph, Folding::single_arcs);
    const std::size_t limbs = mpz_size(paths.value_or(flow.total()).get_mpz_t());
    return tally(count_samples(flow, space, limbs, resources), flow.total(), paths, space, request);
  }
  require_countable(graph.cards);
  resources.require_memory(space.possible() * 3 * sizeof(std::uint64_t), "ranking the outcomes");
  CountRequest whole = request;
  whole.every_order = true;
  Counts orders = count_whole_orders(graph, paths, whole, resources);
  return tally(by_outcome(std::move(orders.table), space), orders.total, paths, space, request);
}

}  // namespace

void require_countable(int cards) {
  if (cards <= limits::counted_cards) return;
  throw Undecided(fmt::format("{} cards have {}, too many to hold a count for each", cards,
                              cards <= limits::cards ? counted(factorial(cards), "order") : "n! orders"),
                  "count up to n = 12, or use `check` or `positions`, which are exact at this size");
}

Counts count_orders(const Graph& graph, const CountRequest& request, const Resources& resources) {
  const PathCensus census = take_census(graph);
  Counts counts = count_by_goal(graph, census.equally_likely ? census.paths : std::nullopt, request, resources);
  counts.paths = census.paths;
  return counts;
}

}  // namespace shuffleproof
