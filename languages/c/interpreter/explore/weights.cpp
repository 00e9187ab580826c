#include "languages/c/interpreter/explore/weights.hpp"

#include <fmt/core.h>

#include <set>

#include "languages/common/allowance.hpp"

namespace shuffleproof::c {

mpq_class weigh(const Draw& draw, std::vector<Leaf> leaves, bool has_allowance, Expansion& expansion) {
  std::vector<DrawCase> cases;
  const auto is_less = [&](std::uint32_t one, std::uint32_t other) {
    return leaves[one].arrival < leaves[other].arrival;
  };
  std::set<std::uint32_t, decltype(is_less)> first_arrivals(is_less);
  for (std::uint32_t index = 0; index < leaves.size(); ++index) {
    Arrival& arrival = leaves[index].arrival;
    Weight weight = 0;
    for (const Progression& values : *leaves[index].domain) weight += values.count;
    if (arrival.kind == NodeKind::fault && weight == 1 && draw.fraction_bits == 0 &&
        std::ssize(leaves) < draw.values().count)
      arrival.fault.cause =
          fmt::format("when {} gives {}, {}", draw.name, leaves[index].domain->front().first, arrival.fault.cause);
    const bool is_set_aside =
        arrival.kind == NodeKind::fault || (arrival.kind == NodeKind::draw && arrival.move.empty());
    cases.push_back({weight, *first_arrivals.insert(index).first, is_set_aside});
  }
  mpq_class ratio = has_allowance ? apply_allowance(cases) : mpq_class(1);
  expansion.total = total_of(cases);
  Exact value = draw.has_chosen_bounds && std::ssize(cases) == draw.values().count ? draw.low : 0;
  for (const DrawCase& each : cases)
    expansion.outcomes.push_back({static_cast<std::int64_t>(value++), each.weight, leaves[each.arrival].arrival});
  return ratio;
}

}  // namespace shuffleproof::c
