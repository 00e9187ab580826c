// The part of a function that is the shuffle, where it does more, as a main does that goes on to deal and print.
// At -O0 the instructions are in the order of the source, so a statement is a stretch of them.
#pragma once

#include <optional>
#include <vector>

#include "languages/c/interpreter/ir/code.hpp"
#include "languages/common/call_record.hpp"

namespace shuffleproof::c {

struct Region {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool holds(const Region& other) const { return begin <= other.begin && other.end <= end; }
  auto operator<=>(const Region&) const = default;
};

// The loops that hold the region, from the outermost.
std::vector<Region> loops_around(const Body& body, Region region);

// If the region lies in a loop: where each turn of the innermost starts, after the loop's test.
std::optional<std::uint32_t> start_of_turn(const Body& body, Region region);

// The region with the next loop, assignment or call. None at the end of its block.
std::optional<Region> extended(const Body& body, Region region);

// Whether the loop steps a number from one turn to the next, and uses it for more than that.
bool heeds_counter(const Body& body, Region loop);

// By instruction: whether the region is over when that comes up.
std::vector<bool> exits_of(const Body& body, Region region);

CodePoint point_of(const Body& body, std::uint32_t index);
std::optional<std::uint32_t> index_at(const Body& body, CodePoint point);

}  // namespace shuffleproof::c
