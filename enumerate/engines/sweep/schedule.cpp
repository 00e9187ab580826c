#include "enumerate/engines/sweep/schedule.hpp"

#include <algorithm>
#include <bitset>
#include <functional>
#include <set>

namespace shuffleproof::sweep {

std::vector<ShardStep> schedule_of(const Flow& flow, const Layout& layout, StageId stage) {
  const std::size_t shards = layout.shards();
  std::vector<std::bitset<std::tuple_size_v<Places>>> needs(shards);
  std::set<StageId> spent_sources;
  for (const Arc& arc : flow.stages[stage].arcs) {
    if (flow.stages[arc.source].last_use == stage) spent_sources.insert(arc.source);
    const Places sources = Layout::sources_of(flow.moves[arc.move]);
    for (std::size_t index = 0; index < shards; ++index) needs[index].set(shards == 1 ? 0 : sources[index]);
  }

  std::vector<ShardStep> steps(shards);
  for (std::size_t index = 0; index < shards; ++index) steps[index].index = index;
  std::ranges::stable_sort(steps, std::greater(), [&](const ShardStep& step) { return needs[step.index].count(); });
  for (std::size_t index = 0; index < shards; ++index) {
    // A move is a permutation, so some step needs each shard.
    const auto last =
        std::find_if(steps.rbegin(), steps.rend(), [&](const ShardStep& step) { return needs[step.index][index]; });
    for (const StageId source : spent_sources) last->spent.push_back({source, index});
  }
  return steps;
}

}  // namespace shuffleproof::sweep
