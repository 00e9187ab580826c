#include "enumerate/engines/cycle_types.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "enumerate/engines/orders.hpp"
#include "support/deadline.hpp"

namespace shuffleproof {
namespace {

CycleType one_cycle_of(std::size_t length) { return CycleType{1} << 4 * (length - 1); }

// n!, divided by the ways to turn each cycle and to exchange cycles of one length.
std::uint64_t orders_of_type(CycleType type, int cards) {
  std::uint64_t orders = order_count(cards);
  for (std::uint64_t length = 1; type != 0; ++length, type /= 16) {
    for (std::uint64_t cycle = 1; cycle <= type % 16; ++cycle) orders /= length * cycle;
  }
  return orders;
}

// Goes on from `begun` in every way, with cycles of at least this length.
void add_order_of_each_type(const Order& begun, std::size_t least, std::size_t cards, std::vector<Order>& orders) {
  if (begun.size() == cards) orders.push_back(begun);
  for (std::size_t length = least; begun.size() + length <= cards; ++length) {
    Order longer = begun;
    for (std::size_t k = 1; k <= length; ++k) longer.push_back(static_cast<Slot>(begun.size() + k % length));
    add_order_of_each_type(longer, length, cards, orders);
  }
}

// A stage has just one arc for each source and move, so it is enough to count those of a type.
bool treats_positions_alike(const Stage& stage, const Flow& flow) {
  struct Kin {
    mpz_class multiplier;
    std::uint64_t arcs = 0;
  };
  std::map<std::pair<StageId, CycleType>, Kin> kinds;
  const Order first = first_order(flow.cards);
  for (const Arc& arc : stage.arcs) {
    const CycleType type = cycle_type_of(after_move(first, flow.moves[arc.move]));
    Kin& kin = kinds.try_emplace({arc.source, type}, Kin{arc.multiplier}).first->second;
    if (kin.multiplier != arc.multiplier) return false;
    ++kin.arcs;
  }
  return std::ranges::all_of(
      kinds, [&](const auto& kind) { return kind.second.arcs == orders_of_type(kind.first.second, flow.cards); });
}

}  // namespace

CycleType cycle_type_of(std::span<const Slot> order) {
  CycleType type = 0;
  unsigned seen = 0;
  for (unsigned first = 0; first < order.size(); ++first) {
    std::size_t length = 0;
    for (unsigned card = first; (seen >> card & 1) == 0; card = order[card], ++length) seen |= 1U << card;
    if (length > 0) type += one_cycle_of(length);
  }
  return type;
}

std::optional<std::map<CycleType, mpz_class>> count_by_cycle_type(const Flow& flow) {
  if (!std::ranges::all_of(flow.stages, [&](const Stage& stage) { return treats_positions_alike(stage, flow); }))
    return std::nullopt;
  std::vector<Order> examples;
  add_order_of_each_type({}, 1, flow.cards, examples);

  std::vector<std::map<CycleType, mpz_class>> tables(flow.stages.size());
  tables[0][flow.cards * one_cycle_of(1)] = 1;
  for (StageId stage = 1; stage < flow.stages.size(); ++stage) {
    const std::vector<Arc>& arcs = flow.stages[stage].arcs;
    for (const Order& order : examples) {
      poll_deadline();
      mpz_class& count = tables[stage][cycle_type_of(order)];
      // A move has the type of its inverse, so going on by each move meets the same orders as going back.
      for (const Arc& arc : arcs)
        count += arc.multiplier * tables[arc.source][cycle_type_of(after_move(order, flow.moves[arc.move]))];
    }
    for (const Arc& arc : arcs) {
      if (flow.stages[arc.source].last_use == stage) tables[arc.source].clear();
    }
  }
  return std::move(tables.back());
}

}  // namespace shuffleproof
