// The tagged values that Python, Java and JavaScript share.
#pragma once

#include <bit>
#include <cstdint>

namespace shuffleproof::scripted {

using Symbol = std::uint32_t;  // a name or a string, by its number in the Program
using ObjectId = std::uint32_t;

enum class Kind : std::uint8_t {
  unset,
  null,
  undefined,
  boolean,
  integer,
  real,
  text,       // ref: its symbol
  function,   // ref: the scope that it closes over; bits: its number
  object,     // ref: its place in the heap
  card,       // ref: its number. A card is a tag, which stands for a value that the code has not looked at.
  term,       // ref: a function of the current draw
  pending,    // ref: a draw that is put off until its value is needed
  sign,       // bits: -1, 0 or 1. The difference of two random keys, of which only the sign is known.
  index,      // the integer ref + bits, which stands in for the card `ref`. See reduce/index_lists.hpp.
  position,   // ref: a list. Where an item was found in it, of which it is only known that it is not negative.
  unknown,    // ref: its name; mark: its Origin
  forgotten,  // bits: the guess that left it out of a state
  concealed   // only in a cell, which cannot be read without the Observer. bits: its place in Interpreter::concealed
};

// Java's primitive types. Numbers of the other languages have `any`, or `float64` if they are real.
enum class Type : std::uint8_t { any, boolean, int8, int16, char16, int32, int64, float32, float64 };

inline bool is_real(Type type) { return type >= Type::float32; }

// Why a value is not known.
enum class Origin : std::uint8_t {
  outside,   // it comes from code that is in no file given, or that is not modelled
  argument,  // of a made-up call
  text,      // output is not followed
  seed,      // bits: a Seed, as from the clock
  leftover,  // an earlier call may have changed it
  skipped,   // a statement on the way to the call could not be followed
  card,      // it depends on the value of a card. bits: if not 0, what it may be; see run/value_sets.cpp
  counter    // bits: the guess that left this integer out of a state
};

struct Value {
  Kind kind = Kind::unset;
  Type type = Type::any;
  bool is_boxed = false;  // in Java: an Integer and not an int, or a String that is no literal
  std::uint8_t mark = 0;  // for a card: whether this copy has been read. For an integer term: its bits, at most.
  std::uint32_t ref = 0;
  std::int64_t bits = 0;

  static Value boolean(bool truth) { return {.kind = Kind::boolean, .bits = truth}; }
  static Value integer(std::int64_t number, Type type = Type::any) {
    return {.kind = Kind::integer, .type = type, .bits = number};
  }
  static Value real(double number, Type type = Type::float64) {
    return {.kind = Kind::real, .type = type, .bits = std::bit_cast<std::int64_t>(number)};
  }
  static Value text(Symbol symbol) { return {.kind = Kind::text, .ref = symbol}; }
  static Value object(ObjectId id) { return {.kind = Kind::object, .ref = id}; }
  static Value unknown(Origin origin, Symbol name, std::int64_t bits = 0) {
    return {.kind = Kind::unknown, .mark = static_cast<std::uint8_t>(origin), .ref = name, .bits = bits};
  }

  bool is(Kind other) const { return kind == other; }
  bool is(Origin origin) const { return kind == Kind::unknown && mark == static_cast<std::uint8_t>(origin); }
  // While indices stand in for the cards, the cards themselves keep their first numbers.
  bool is_fixed_card() const { return kind == Kind::card && bits != 0; }
  // Whether it is renamed from state to state.
  bool is_tag() const { return kind == Kind::index || (kind == Kind::card && bits == 0); }
  bool is_nothing() const { return kind <= Kind::undefined; }
  bool is_number() const { return kind == Kind::integer || kind == Kind::real || kind == Kind::term; }
  double as_real() const { return kind == Kind::real ? std::bit_cast<double>(bits) : static_cast<double>(bits); }

  // For an unknown: another, which has been computed from it.
  Value derived() const { return is(Origin::card) ? unknown(Origin::card, ref) : *this; }

  // Whether both are the same thing, whatever their types.
  bool matches(const Value& other) const { return kind == other.kind && ref == other.ref && bits == other.bits; }
};

}  // namespace shuffleproof::scripted
