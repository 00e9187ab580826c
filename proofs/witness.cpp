#include "proofs/witness.hpp"

#include <algorithm>
#include <array>

#include "enumerate/engines/positions.hpp"
#include "enumerate/graph/faults.hpp"

namespace shuffleproof {
namespace {

bool sound(const Graph& graph) { return !graph.unfinished && !find_fault(graph); }

bool same_chances(const Counts& a, const Counts& b) {
  if (a.space != b.space || a.total_variation != b.total_variation) return false;
  for (std::uint64_t rank = 0; rank < a.table.size(); ++rank) {
    if (a.table.at(rank) * b.total != b.table.at(rank) * a.total) return false;
  }
  return true;
}

std::optional<Counts> every_count(Shuffle& shuffle, int cards, const Resources& resources) {
  const Graph graph = shuffle.graph(cards, Effort::glance);
  if (!sound(graph)) return std::nullopt;
  return count_orders(graph, {.every_order = true}, resources);
}

}  // namespace

std::optional<PositionBias> find_position_bias(const Graph& graph, Cards which, const Resources& resources) {
  Order cards = first_order(graph.cards);
  if (which == Cards::a_few && cards.size() > 4) cards = {0, 1, cards[cards.size() / 2], cards.back()};
  const PositionTable table = position_table(graph, cards, resources);
  std::optional<PositionBias> worst;
  mpq_class worst_gap;
  for (std::size_t row = 0; row < cards.size(); ++row) {
    for (int position = 0; position < table.space.places(); ++position) {
      const mpq_class gap = abs(table.weights[row][position] - table.fair_chance(row, position) * table.total);
      if (gap <= worst_gap) continue;
      worst_gap = gap;
      worst = {graph.cards, graph.notes.origin, cards[row], static_cast<Slot>(position), table.chance(row, position),
               table.space};
    }
  }
  return worst;
}

std::optional<PositionBias> glance_at_positions(const Graph& graph, const Resources& resources) {
  constexpr std::size_t most_work = 12'000'000;
  std::size_t work_per_card = graph.nodes.size() * graph.cards;
  for (const Edge& edge : graph.edges) work_per_card += graph.moves[edge.move].size();
  if (work_per_card * 4 > most_work || !sound(graph)) return std::nullopt;
  return find_position_bias(graph, work_per_card * graph.cards * 4 <= most_work ? Cards::all : Cards::a_few, resources);
}

std::optional<Counts> glance_at_counts(const Graph& graph, const Resources& resources) {
  constexpr std::uint64_t most_work = 200'000'000;
  constexpr int work_per_sample = 500;  // where an order takes 1
  const OutcomeSpace space = OutcomeSpace::of(graph);
  if (graph.cards > 9 && !space.is_sample()) return std::nullopt;
  const mpz_class work = graph.cards > 9 ? space.possible() * work_per_sample : mpz_class(order_count(graph.cards));
  if (work * graph.edges.size() > most_work || !sound(graph)) return std::nullopt;
  return count_orders(graph, {}, resources);
}

const CatalogueEntry* find_look_alike(Shuffle& shuffle, const Resources& resources) {
  for (const CatalogueEntry& entry : catalogue()) {
    if (entry.text != shuffle.source().text) continue;
    const bool is_judged_as_meant =
        !shuffle.source().options.take && shuffle.goal() == shuffle.own_goal().value_or(Goal::order);
    return is_judged_as_meant && !entry.mistake().empty() ? &entry : nullptr;
  }
  constexpr std::array sizes{3, 4, 5};
  std::vector<Counts> own;  // counted only as far as some entry has matched
  for (const CatalogueEntry& entry : catalogue()) {
    if (entry.mistake().empty()) continue;
    const std::unique_ptr<Shuffle> other = open_shuffle(load_source(std::string(entry.name), {}));
    if (other->goal() != shuffle.goal()) continue;
    std::size_t matched = 0;
    for (; matched < sizes.size(); ++matched) {
      if (own.size() == matched) {
        std::optional<Counts> counts = every_count(shuffle, sizes[matched], resources);
        if (!counts || counts->uniform()) return nullptr;
        own.push_back(std::move(*counts));
      }
      const std::optional<Counts> theirs = every_count(*other, sizes[matched], resources);
      if (!theirs || !same_chances(own[matched], *theirs)) break;
    }
    if (matched == sizes.size()) return &entry;
  }
  return nullptr;
}

}  // namespace shuffleproof
