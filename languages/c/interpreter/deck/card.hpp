// One card in memory: its fields, what it is worth, and how to make one up.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "languages/c/interpreter/run/memory.hpp"

namespace shuffleproof::c {

// A part of a card that is not taken apart further: a number, a pointer, a string or an array of characters.
struct Field {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  const Type* type = nullptr;
  std::string_view name;
};

// All but the links of a list's node, which are at the given offsets.
std::vector<Field> fields_of(const Type& card, std::span<const std::uint32_t> links = {});

// Whether it is the second half of a shared_ptr, which goes with the first and adds nothing to its value.
bool counts_owners(const Type& field);

// A card's value, field by field, with pointers followed. Equal cards have equal values, and the values of integers
// are in their order. A field that was never set has an empty one.
using CardValue = std::vector<std::string>;

// Bytes that are tagged as a card's count as that card's own.
std::string value_of_field(Memory& memory, Address card, const Field& field);
CardValue value_of_card(Memory& memory, Address card, std::span<const Field> fields);

// Whether it is one number, all of whose bytes are this one.
bool is_filled_with(const CardValue& value, char byte);

// Whether it is 0 or -1, which often stand for no card.
inline bool is_end_mark(const CardValue& value) { return is_filled_with(value, 0) || is_filled_with(value, -1); }

// Whether nothing was ever assigned to it.
bool is_blank(Memory& memory, Address card, std::span<const Field> fields);

// Whether some field holds, or points to, a value that is not known.
bool is_unknown(Memory& memory, Address card, std::span<const Field> fields);

struct Invention {
  std::uint32_t number = 0;
  bool varies_flags = false;  // bools are otherwise false, as they usually say that a card has been dealt
};

// Makes each field differ from that of any other number, as far as its size allows.
void invent_card(Memory& memory, Address card, std::span<const Field> fields, Invention invention);
void write_zero_card(Memory& memory, Address card, std::span<const Field> fields);

}  // namespace shuffleproof::c
