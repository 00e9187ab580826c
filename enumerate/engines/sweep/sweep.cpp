#include "enumerate/engines/sweep/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "enumerate/engines/sweep/chunk_pool.hpp"
#include "enumerate/engines/sweep/schedule.hpp"
#include "support/deadline.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof::sweep {
namespace {

struct Table {
  std::vector<Block> blocks;
  std::vector<std::vector<std::span<std::byte>>> chunks;  // of each shard
};

struct alignas(64) Worker {
  Adder adder;
  std::vector<Term> terms;
  std::vector<std::span<std::byte>> chunks;  // taken for the shard being made
  std::span<std::byte> room;                 // what is left of the last
};

class Sweep {
 public:
  Sweep(const Flow& flow, const Layout& layout, const VectorCode& code, const Resources& resources,
        std::uint64_t other_bytes)
      : flow_(flow),
        layout_(layout),
        resources_(resources),
        pool_(Counters::width_for(flow.total()) * layout.block_size() * std::min<std::size_t>(layout.blocks(), 8),
              resources, other_bytes),
        tables_(flow.stages.size()),
        workers_(resources.threads, Worker{Adder(code)}) {
    for (const Stage& stage : flow.stages) all_arcs_ += stage.arcs.size();
  }

  void run(Digest& digest) {
    Block& first = open_table(0).blocks[layout_.first_block()];
    first = {room_for(2, workers_[0]), 1};
    std::memset(first.counters.data, 0, first.counters.bytes());
    first.counters.as<std::uint16_t>()[0] = 1;
    collect_chunks({0, layout_.first_block() / shard_size()});

    const auto last = static_cast<StageId>(flow_.stages.size() - 1);
    for (StageId stage = 1; stage < last; ++stage) {
      Table& table = open_table(stage);
      for_each_sum(stage, [&](std::size_t block, const Places&, Counters sum, Worker& worker) {
        if (sum.data == nullptr) return;
        // Stored as narrow as it turned out to be, which is often narrower than could be proved.
        Block& stored = table.blocks[block];
        stored.most = worker.adder.largest(sum);
        stored.counters = room_for(Counters::width_for(stored.most), worker);
        worker.adder.copy(stored.counters, sum);
      });
    }
    for_each_sum(last, [&](std::size_t, const Places& places, Counters sum, Worker& worker) {
      digest.add(places, sum, worker.adder);
    });
  }

 private:
  std::size_t shard_size() const { return layout_.blocks() / layout_.shards(); }

  Table& open_table(StageId stage) {
    tables_[stage].blocks.resize(layout_.blocks());
    tables_[stage].chunks.resize(layout_.shards());
    return tables_[stage];
  }

  // Each block of a table is gathered from its sources by one thread, so no two threads write to the same counter.
  template <class Consumer>
  void for_each_sum(StageId stage, Consumer consume) {
    const std::vector<Arc>& arcs = flow_.stages[stage].arcs;
    std::vector<Places> sources;
    sources.reserve(arcs.size());
    for (const Arc& arc : arcs) sources.push_back(Layout::sources_of(flow_.moves[arc.move]));

    constexpr std::size_t worth_threads = 2000;  // terms, of a few hundred nanoseconds each
    const std::size_t terms = layout_.blocks() * arcs.size() * (1 + Counters::width_for(flow_.stages[stage].sum) / 16);
    for (const ShardStep& step : schedule_of(flow_, layout_, stage)) {
      parallel_for(shard_size(), terms < worth_threads ? 1 : resources_.threads, [&](std::size_t offset, int thread) {
        Worker& worker = workers_[thread];
        if (offset % 16 == 0) poll_deadline();
        if (offset % 256 == 0 && thread == 0) {
          resources_.progress(static_cast<double>(terms_done_ + arcs.size() * offset) /
                              static_cast<double>(all_arcs_ * layout_.blocks()));
        }
        const std::size_t block = step.index * shard_size() + offset;
        const Places places = layout_.places_of(block);
        worker.terms.clear();
        for (std::size_t k = 0; k < arcs.size(); ++k) {
          const Block& source = tables_[arcs[k].source].blocks[layout_.block_before(places, sources[k])];
          if (source.counters.data == nullptr) continue;
          worker.terms.push_back({&source, layout_.gather_before(places, sources[k]), &arcs[k].multiplier});
        }
        consume(block, places, worker.terms.empty() ? Counters{} : worker.adder.sum(worker.terms), worker);
      });
      terms_done_ += arcs.size() * shard_size();
      collect_chunks({stage, step.index});
      for (const Shard& spent : step.spent) pool_.give_back(tables_[spent.stage].chunks[spent.index]);
    }
    for (const Arc& arc : arcs) {
      if (flow_.stages[arc.source].last_use == stage) tables_[arc.source] = {};
    }
  }

  Counters room_for(std::size_t width, Worker& worker) {
    const std::size_t bytes = width * layout_.block_size();
    if (worker.room.size() < bytes) worker.room = worker.chunks.emplace_back(pool_.take());
    const Counters counters{worker.room.data(), width, layout_.block_size()};
    worker.room = worker.room.subspan(bytes);
    return counters;
  }

  void collect_chunks(Shard shard) {
    for (Worker& worker : workers_) {
      for (const std::span<std::byte> chunk : worker.chunks) tables_[shard.stage].chunks[shard.index].push_back(chunk);
      worker.chunks.clear();
      worker.room = {};
    }
  }

  const Flow& flow_;
  const Layout& layout_;
  const Resources& resources_;
  ChunkPool pool_;
  std::vector<Table> tables_;
  std::vector<Worker> workers_;
  std::size_t all_arcs_ = 0;
  std::size_t terms_done_ = 0;
};

}  // namespace

mpz_class estimate_bytes(const Flow& flow, const Layout& layout) {
  constexpr std::size_t cost_of_a_look = 20;  // at a block that turns out to be empty, in additions
  std::vector<std::size_t> live_blocks{1};
  std::vector<mpz_class> bytes{0};
  mpz_class additions;
  for (const Stage& stage : std::span(flow.stages).subspan(1)) {
    std::size_t terms = 0;
    for (const Arc& arc : stage.arcs) terms += live_blocks[arc.source];
    const std::size_t counters = live_blocks.emplace_back(std::min(terms, layout.blocks())) * layout.block_size();
    const std::size_t width = Counters::width_for(stage.sum / counters);
    bytes.emplace_back(mpz_class(counters) * width + layout.blocks() * sizeof(Block));
    additions += mpz_class(terms) * layout.block_size() * width / sizeof(mp_limb_t) +
                 stage.arcs.size() * layout.blocks() * cost_of_a_look;
  }
  if (additions > limits::sweep_work) {
    throw Undecided(fmt::format("the sweep takes {}, and the limit is {}", counted(additions, "addition"),
                                readable(mpz_class(limits::sweep_work))),
                    "try a smaller n, or `check` or `positions`");
  }
  bytes.back() = 0;  // the last table is never stored
  mpz_class alive;   // in shares of a table, so as to stay whole
  mpz_class peak;
  for (StageId stage = 1; stage < flow.stages.size(); ++stage) {
    for (const ShardStep& step : schedule_of(flow, layout, stage)) {
      peak = std::max(peak, alive += bytes[stage]);
      for (const Shard& spent : step.spent) alive -= bytes[spent.stage];
    }
  }
  return peak / layout.shards();
}

void run(const Flow& flow, const Layout& layout, const VectorCode& code, const Resources& resources,
         std::uint64_t other_bytes, Digest& digest) {
  Sweep(flow, layout, code, resources, other_bytes).run(digest);
}

}  // namespace shuffleproof::sweep
