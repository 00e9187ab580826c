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

// A card's value, field by field, with pointers followed. Equal cards have equal prints, and the prints of integers
// are in their order. A field that was never set has an empty one.
using Print = std::vector<std::string>;

// Bytes that are tagged as a card's count as that card's own.
std::string print_of_field(Memory& memory, Address card, const Field& field);
Print print_of(Memory& memory, Address card, std::span<const Field> fields);

// Whether it is one number, all of whose bytes are this one.
bool is_filled_with(const Print& print, char byte);

// Whether it is 0 or -1, which often stand for no card.
inline bool is_end_mark(const Print& print) { return is_filled_with(print, 0) || is_filled_with(print, -1); }

// Whether nothing was ever assigned to it.
bool is_blank(Memory& memory, Address card, std::span<const Field> fields);

// Whether card games have a pack of this many.
bool is_pack_size(std::uint32_t cards);

struct Invention {
  std::uint32_t number = 0;
  bool varies_flags = false;  // bools are otherwise false, as they usually say that a card has been dealt
};

// Makes each field differ from that of any other number, as far as its size allows.
void invent_card(Memory& memory, Address card, std::span<const Field> fields, Invention invention);
void write_zero_card(Memory& memory, Address card, std::span<const Field> fields);

}  // namespace shuffleproof::c
