// Memory for tables, in chunks of one size that are used again and again. Fresh pages cost more than the additions
// that fill them, so the pool keeps what it has, and asks for huge pages.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "support/resources.hpp"

namespace shuffleproof::sweep {

// Safe from any thread.
class ChunkPool {
 public:
  // `other_bytes` is what the rest of the job takes of the memory limit.
  ChunkPool(std::size_t chunk_bytes, const Resources& resources, std::uint64_t other_bytes)
      : chunk_bytes_(chunk_bytes), resources_(resources), taken_bytes_(other_bytes) {}

  // Throws Undecided at the memory limit.
  std::span<std::byte> take();
  void give_back(std::span<const std::span<std::byte>> chunks);

 private:
  struct Free {
    void operator()(std::byte* slab) const { std::free(slab); }
  };

  std::size_t chunk_bytes_;
  const Resources& resources_;
  std::uint64_t taken_bytes_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<std::byte, Free>> slabs_;
  std::span<std::byte> untouched_;
  std::vector<std::span<std::byte>> spare_;
};

}  // namespace shuffleproof::sweep
