// Numbers byte strings in the order they are first seen.
#pragma once

#include <tsl/robin_map.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <string_view>
#include <vector>

namespace shuffleproof {

// Open addressing, with each hash kept beside its key: a map of nodes spent most of a large search on cache misses.
using NumbersByBytes = tsl::robin_map<std::string_view, std::uint32_t, std::hash<std::string_view>, std::equal_to<>,
                                      std::allocator<std::pair<std::string_view, std::uint32_t>>, true>;

class Interner {
 public:
  // Roughly what an entry costs beyond its own bytes.
  static constexpr std::size_t overhead_bytes = 96;

  struct Entry {
    std::uint32_t id;
    bool is_new;
  };

  Entry add(std::string_view bytes) {
    if (const auto known = ids_.find(bytes); known != ids_.end()) return {known->second, false};
    const auto id = static_cast<std::uint32_t>(strings_.size());
    char* copy = static_cast<char*>(arena_->allocate(bytes.size(), 1));
    std::ranges::copy(bytes, copy);
    ids_.emplace(strings_.emplace_back(copy, bytes.size()), id);
    return {id, true};
  }

  // Stays valid as more strings are added.
  std::string_view operator[](std::uint32_t id) const { return strings_[id]; }

 private:
  using Arena = std::pmr::monotonic_buffer_resource;

  std::unique_ptr<Arena> arena_ = std::make_unique<Arena>();
  std::vector<std::string_view> strings_;
  NumbersByBytes ids_;
};

}  // namespace shuffleproof
