#include "languages/c/interpreter/explore/weights.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace shuffleproof::c {
namespace {

// The likeliest value may be 1.00001 times as likely as the rarest.
constexpr Weight allowance_parts = 100'000;

bool is_near(Weight weight, Weight likeliest) { return likeliest * allowance_parts <= weight * (allowance_parts + 1); }

// A fault, or a draw that is made again with the cards unmoved.
bool can_be_set_aside(const Outcome& outcome) {
  const Arrival& arrival = outcome.arrival;
  return arrival.kind == NodeKind::fault || (arrival.kind == NodeKind::draw && arrival.move.empty());
}

// The weight near which all the outcomes lie that cannot be set aside, if there is one.
std::optional<Weight> common_weight(const std::vector<Outcome>& outcomes) {
  const Weight likeliest = std::ranges::max(outcomes, {}, &Outcome::weight).weight;
  const auto fits = [&](const Outcome& outcome) {
    return is_near(outcome.weight, likeliest) || can_be_set_aside(outcome);
  };
  return std::ranges::all_of(outcomes, fits) ? std::optional(likeliest) : std::nullopt;
}

bool are_all_near(const std::vector<Outcome>& outcomes) {
  const auto [rarest, likeliest] = std::ranges::minmax(outcomes, {}, &Outcome::weight);
  return is_near(rarest.weight, likeliest.weight);
}

// Cases that come to the same are one value of the draw, as when a result that is too high is clamped.
std::vector<Outcome> merged(const std::vector<Outcome>& outcomes) {
  std::vector<Outcome> found;
  std::map<Arrival, std::size_t> index_of;
  for (const Outcome& outcome : outcomes) {
    const auto [entry, is_new] = index_of.try_emplace(outcome.arrival, found.size());
    if (is_new) found.push_back({0, 0, outcome.arrival});
    found[entry->second].weight += outcome.weight;
  }
  return found;
}

// Shares the weight of the outcomes that are near the common one equally among them.
void even_out(Weighed& weighed, Weight common) {
  std::vector<Outcome>& outcomes = weighed.outcomes;
  const auto is_common = [&](const Outcome& outcome) { return is_near(outcome.weight, common); };
  const std::span<Outcome> near(outcomes.begin(), std::stable_partition(outcomes.begin(), outcomes.end(), is_common));
  weighed.evened_out = {common, std::ranges::min(near, {}, &Outcome::weight).weight};
  Weight shared = 0;
  for (const Outcome& outcome : near) shared += outcome.weight;
  for (Outcome& outcome : outcomes) outcome.weight *= near.size();
  for (Outcome& outcome : near) outcome.weight = shared;
  weighed.total *= near.size();
}

}  // namespace

// Each is within the allowance, so the differences are small and the products fit.
bool Unevenness::exceeds(const Unevenness& other) const {
  return (likeliest - rarest) * other.rarest > (other.likeliest - other.rarest) * rarest;
}

Weighed weigh(const Draw& draw, std::vector<Leaf> leaves, Evening allowance) {
  Weighed weighed{static_cast<Weight>(draw.values().count)};
  for (Leaf& leaf : leaves) {
    Weight weight = 0;
    for (const Progression& values : *leaf.domain) weight += values.count;
    if (leaf.arrival.kind == NodeKind::fault && weight == 1 && draw.fraction_bits == 0 &&
        leaves.size() < weighed.total) {
      leaf.arrival.fault.cause =
          fmt::format("when {} gives {}, {}", draw.name, leaf.domain->front().first, leaf.arrival.fault.cause);
    }
    weighed.outcomes.push_back({0, weight, std::move(leaf.arrival)});
  }
  if (allowance == Evening::on) {
    if (!are_all_near(weighed.outcomes)) {
      std::vector<Outcome> fewer = merged(weighed.outcomes);
      if (are_all_near(fewer) || (!common_weight(weighed.outcomes) && common_weight(fewer)))
        weighed.outcomes = std::move(fewer);
    }
    if (const std::optional<Weight> common = common_weight(weighed.outcomes)) even_out(weighed, *common);
  }
  const Exact first = draw.has_chosen_bounds && weighed.outcomes.size() == draw.values().count ? draw.low : 0;
  for (std::size_t index = 0; index < weighed.outcomes.size(); ++index)
    weighed.outcomes[index].value = static_cast<std::int64_t>(first + index);
  return weighed;
}

std::string ratio_of(const Unevenness& unevenness) {
  constexpr Weight least_shown = 100;  // three digits
  Weight excess = unevenness.likeliest - unevenness.rarest;
  int places = 0;
  for (; excess / unevenness.rarest < least_shown; ++places) excess *= 10;
  return fmt::format("1.{:0{}}", (excess + unevenness.rarest - 1) / unevenness.rarest, places);
}

}  // namespace shuffleproof::c
