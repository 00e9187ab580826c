// The strongly connected components of a graph. One with a cycle in it is a retry loop.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "enumerate/graph/graph.hpp"

namespace shuffleproof {

// Covers the nodes that the start reaches. No edge leads to a component with a higher number.
class Components {
 public:
  explicit Components(const Graph& graph);

  std::uint32_t size() const { return static_cast<std::uint32_t>(is_loop_.size()); }
  std::uint32_t of(NodeId node) const { return component_of_[node]; }
  bool is_loop(std::uint32_t component) const { return is_loop_[component]; }
  bool has_loops() const;
  std::span<const NodeId> members(std::uint32_t component) const {
    return std::span(members_).subspan(starts_[component], starts_[component + 1] - starts_[component]);
  }

 private:
  std::vector<std::uint32_t> component_of_;
  std::vector<NodeId> members_;
  std::vector<std::size_t> starts_{0};
  std::vector<bool> is_loop_;
};

}  // namespace shuffleproof
