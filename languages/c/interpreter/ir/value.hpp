// What a register or a byte of memory can hold.
#pragma once

#include <cstdint>

#include "languages/common/bits.hpp"

namespace shuffleproof::c {

using namespace native;

enum class Kind : std::uint8_t {
  unset,      // never written
  number,     // an integer, the bits of a float, or a null pointer; `ref` names any made-up value that went into it
  pointer,    // `ref` is the object, and the bits hold the rest of an Address
  card,       // some bytes of the card `ref`, whichever card that is
  text_card,  // the same within a std::string, which only its own members may move
  term,       // a function of the current draw or of cards; `ref` is its TermId
  opaque,     // a value that is not known; `ref` says why
  generator,  // the state of a random generator; `ref` describes it, and the bits hold the line that seeded it
  bundle,     // in a register only: bytes of several kinds, kept in the object `ref`
};

struct Value {
  std::uint64_t bits = 0;  // for a card: the offset of these bytes within it
  std::uint32_t ref = 0;
  Kind kind = Kind::unset;
  std::uint16_t size = 0;  // for a card: how many bytes

  static Value number(std::uint64_t bits) { return {bits, 0, Kind::number}; }
  bool is_null() const { return kind == Kind::number && bits == 0; }
};

struct Cell {
  Kind kind = Kind::unset;
  std::uint8_t byte = 0;
  std::uint16_t part = 0;  // which byte of its value or card this is; for a number, `blank` or 0
  std::uint32_t ref = 0;   // for a card: its number, and above that a stamp that says when it was stored

  // Marks a zero that no assignment chose, such as that of a global array. It only helps to find a deck's length.
  static constexpr std::uint16_t blank = 1;
  static constexpr int stamp_shift = 16;

  bool holds_card() const { return kind == Kind::card || kind == Kind::text_card; }
  std::uint16_t card() const { return static_cast<std::uint16_t>(ref); }
  std::uint16_t stamp() const { return ref >> stamp_shift; }
};

using ObjectId = std::uint32_t;

// The ids from here up are those of globals and functions.
inline constexpr ObjectId first_global = ObjectId{1} << 31;

// A pointer, unpacked.
struct Address {
  ObjectId object = 0;
  std::int32_t offset = 0;
  std::uint16_t window = 0;      // the array within a struct to which it is confined, or 0
  std::uint16_t generation = 0;  // tells the object from earlier ones with the same id

  static Address of(Value pointer) {
    return {pointer.ref, static_cast<std::int32_t>(pointer.bits), static_cast<std::uint16_t>(pointer.bits >> 32),
            static_cast<std::uint16_t>(pointer.bits >> 48)};
  }
  Value value() const {
    return {static_cast<std::uint32_t>(offset) | std::uint64_t{window} << 32 | std::uint64_t{generation} << 48, object,
            Kind::pointer};
  }
  Address operator+(std::int64_t bytes) const {
    return {object, static_cast<std::int32_t>(offset + bytes), window, generation};
  }
  bool in_object_of(const Address& other) const { return object == other.object && generation == other.generation; }
  bool operator==(const Address& other) const { return in_object_of(other) && offset == other.offset; }
};

// Why a value is opaque. When two meet, the result has the earlier reason.
enum class Unknown : std::uint8_t {
  dead,         // left out of a state, on the guess that it is never read
  carried,      // left out on the guess that it is only carried along, and never decides anything
  stale,        // an older copy of a card, left out on the same guess
  left_behind,  // by an earlier call; the source is a word of LastingMemory
  given,        // one that a call record could give; the source is its name
  input,        // any other from outside the program
  seed,         // from the clock or the system's random bytes; the source is its Seed
  address,
  card_value,  // computed from cards, in a way that is not followed
  undefined,   // a constant expression to which C gives no value
  postponed,   // a function of a draw that has not been made yet; see DrawPostponer
};

struct Opaque {
  Unknown reason = Unknown::input;
  std::uint32_t source = 0;  // for a guess, its number

  // The source of a postponed value is a multiple of this, plus its size in bytes less 1.
  static constexpr std::uint32_t postponed_sizes = 8;

  static Opaque of(std::uint32_t ref) { return {static_cast<Unknown>(ref & 15), ref >> 4}; }
  std::uint32_t ref() const { return source << 4 | static_cast<std::uint32_t>(reason); }
  Value value(std::uint64_t bits = 0) const { return {bits, ref(), Kind::opaque}; }
  bool is_guess() const { return reason <= Unknown::stale; }
};

inline constexpr std::uint32_t pointer_size = 8;
inline constexpr std::uint32_t vector_size = 3 * pointer_size;

// Writes a value that is neither a card nor a bundle.
inline void spread(Value value, Cell* cells, std::uint32_t size) {
  for (std::uint32_t part = 0; part < size; ++part) {
    const auto byte = static_cast<std::uint8_t>(part < 8 ? value.bits >> (8 * part) : 0);
    cells[part] = {value.kind, byte, static_cast<std::uint16_t>(value.kind == Kind::number ? 0 : part), value.ref};
  }
}

}  // namespace shuffleproof::c
