// The order in which a table is made, so that its sources can be freed as it grows and only about one table is alive.
//
// A shard is the blocks that have the first marked card in one position. Most moves leave most positions alone, so most
// shards are needed only by themselves and by a few busy ones. The busy ones are made first.
#pragma once

#include <cstddef>
#include <vector>

#include "enumerate/engines/flow.hpp"
#include "enumerate/engines/sweep/layout.hpp"

namespace shuffleproof::sweep {

struct Shard {
  StageId stage = 0;
  std::size_t index = 0;
};

struct ShardStep {
  std::size_t index = 0;     // of the shard to make
  std::vector<Shard> spent;  // those that nothing needs after it
};

std::vector<ShardStep> schedule_of(const Flow& flow, const Layout& layout, StageId stage);

}  // namespace shuffleproof::sweep
