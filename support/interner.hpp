// Numbers byte strings in the order they are first seen.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>

namespace shuffleproof {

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
    ids_.emplace(strings_.emplace_back(bytes), id);
    return {id, true};
  }

  // Stays valid as more strings are added.
  std::string_view operator[](std::uint32_t id) const { return strings_[id]; }

 private:
  std::deque<std::string> strings_;
  std::unordered_map<std::string_view, std::uint32_t> ids_;
};

}  // namespace shuffleproof
