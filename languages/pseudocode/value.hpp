// What a register or a cell holds.
#pragma once

#include <cstdint>

namespace shuffleproof::language {

enum class Kind : std::uint8_t {
  number,  // the payload is the number
  big,     // a number that does not fit 64 bits; the payload is its index in Arithmetic
  drawn,   // a number that depends on which value of a run was drawn; likewise
  card,    // the payload is its slot
  unset,
  forgotten,   // an old copy of a card, guessed never to be read; the payload is the array that it was in
  unnumbered,  // a cell of the deck, guessed never to be read as the program makes its own cards
  passed,      // a cell behind a cursor, guessed never to be read; the payload is the number of that guess
};

struct Value {
  Kind kind = Kind::unset;
  std::int64_t payload = 0;

  static Value of(std::int64_t number) { return {Kind::number, number}; }
  bool is_numeric() const { return kind <= Kind::drawn; }
  bool is_left_out() const { return kind >= Kind::forgotten; }
  bool operator==(const Value&) const = default;
};

}  // namespace shuffleproof::language
