// The one call that a verdict on real code is about. It is plain data: an untrusted search proposes it, a certificate
// stores it, and the front end sets the call up from it alone.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace shuffleproof {

inline constexpr int pack = 52;  // cards

// Whether the program itself is followed to the call.
enum class Entry : std::uint8_t { program, made_up };
inline constexpr std::array<std::string_view, 2> entry_names{"program", "made-up"};

// What a variable, or a value that the program reads, is given.
enum class Role : std::uint8_t {
  count,      // the number of cards, plus GivenValue::number
  end,        // the place behind the last card, or the last node of a list
  number,     // GivenValue::number
  unknown,    // a value that must not matter
  unchanged,  // what it starts out with, though other code may change that
  room,       // places whose contents must not matter
  zeros,      // a zero for each card
  empty,      // a container with nothing in it
};
inline constexpr std::array<std::string_view, 8> role_names{"count",     "end",  "number", "unknown",
                                                            "unchanged", "room", "zeros",  "empty"};

struct GivenValue {
  std::string name;  // "n", "pile.size", "the input at 12:5"
  Role role = Role::number;
  std::int64_t number = 0;
  bool operator==(const GivenValue&) const = default;
};

// On how many cards the function can be called.
enum class Sizing : std::uint8_t {
  any,
  fixed,    // on its own number alone
  reached,  // it takes no count, and was seen to reach so many; the deck may have more
};
inline constexpr std::array<std::string_view, 3> sizing_names{"any", "fixed", "reached"};

// A step of a function. Several may have one place, as those of a macro do.
struct CodePoint {
  int line = 0;
  int column = 0;
  int earlier_steps = 0;  // at the same place
  bool operator==(const CodePoint&) const = default;
};

struct CallRecord {
  std::string function;
  int line = 0;  // of the function, to tell overloads apart
  Entry entry = Entry::made_up;

  // Where the shuffle is only part of the function: the first thing that it does, and the first thing after it.
  CodePoint from;
  CodePoint until;

  std::string source;  // where the cards go in; empty if the function makes them
  std::string deck;    // where they come out
  bool makes_up_cards = false;
  int first = 0;                           // the index of the first card
  bool is_terminated = false;              // by a 0 behind the last card
  int card_bytes = 0;                      // behind a pointer that has no type
  std::vector<std::string> unused_fields;  // which the call sets anew in every card, as it may a key

  int cards = 0;  // the number that the code itself gives, or 0
  Sizing sizing = Sizing::any;
  std::vector<GivenValue> values;

  // For messages alone: the path in the project of the file that has the function, unless that file was the one given.
  std::string file;

  bool operator==(const CallRecord&) const = default;
};

}  // namespace shuffleproof
