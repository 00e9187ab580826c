// What a sequence holds at one moment.
#pragma once

#include <optional>
#include <vector>

#include "languages/c/interpreter/deck/sequence.hpp"

namespace shuffleproof::c {

enum class Content : std::uint8_t { blank, unknown, known };

struct Row {
  std::vector<CardValue> values;
  std::vector<Content> contents;
  std::vector<Address> places;

  std::size_t size() const { return values.size(); }
  bool is_blank(std::size_t element) const { return element >= size() || contents[element] == Content::blank; }

  // Whether it has different cards, and all are known.
  bool has_cards() const;
  // The values that are known, in ascending order.
  std::vector<CardValue> cards() const;
};

// Empty if the sequence cannot be read.
Row row_of(Memory& memory, const Sequence& sequence);

// Behind the last card that the program has set. The 0 that ends a string or a list of pointers is no card, and neither
// is the one value that fills the rest of an array.
struct Extent {
  std::uint32_t end = 0;
  bool is_terminated = false;
};
Extent extent_of(const Row& row, const Sequence& sequence);

std::size_t count_different(std::vector<CardValue> values);

}  // namespace shuffleproof::c
