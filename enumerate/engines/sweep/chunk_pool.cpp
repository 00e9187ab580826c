#include "enumerate/engines/sweep/chunk_pool.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <new>

namespace shuffleproof::sweep {

std::span<std::byte> ChunkPool::take() {
  const std::lock_guard lock(mutex_);
  if (!spare_.empty()) {
    const std::span<std::byte> chunk = spare_.back();
    spare_.pop_back();
    return chunk;
  }
  taken_bytes_ += chunk_bytes_;
  resources_.require_memory(taken_bytes_, "with counts this large, just part of the table");
  if (untouched_.size() < chunk_bytes_) {
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    constexpr std::size_t largest_slab = 32 * huge_page;
    const std::size_t wanted = std::max(chunk_bytes_, std::min(128 * chunk_bytes_, largest_slab));
    const std::size_t bytes = (wanted + huge_page - 1) / huge_page * huge_page;
    std::byte* slab = slabs_.emplace_back(static_cast<std::byte*>(std::aligned_alloc(huge_page, bytes))).get();
    if (slab == nullptr) throw std::bad_alloc();
    if (bytes > 4 * huge_page) madvise(slab, bytes, MADV_HUGEPAGE);
    untouched_ = {slab, bytes};
  }
  const std::span<std::byte> chunk = untouched_.first(chunk_bytes_);
  untouched_ = untouched_.subspan(chunk_bytes_);
  return chunk;
}

void ChunkPool::give_back(std::span<const std::span<std::byte>> chunks) {
  const std::lock_guard lock(mutex_);
  spare_.insert(spare_.end(), chunks.begin(), chunks.end());
}

}  // namespace shuffleproof::sweep
