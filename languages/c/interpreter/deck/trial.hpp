// Runs a call a few times with draws that look random, and records what becomes of each sequence.
#pragma once

#include <optional>
#include <vector>

#include "languages/c/interpreter/deck/sequence.hpp"
#include "languages/c/interpreter/run/executor.hpp"

namespace shuffleproof::c {

// A function, stopped at its entry, with the sequences that it can reach.
struct Setting {
  State state;
  std::vector<Sequence> sequences;
  std::vector<bool> pauses;  // where the shuffle is over; empty if that is when the function returns

  const Body& body() const { return *state.frames[0].body; }
  Until until(std::uint64_t steps) const { return {steps, pauses.empty() ? nullptr : &pauses}; }
};

// The variable of a parameter may be changed, and is gone after the call. This makes a path from one start at a copy.
void detach_root(Memory& memory, const Path& path);
void detach_roots(Memory& memory, const std::vector<Sequence>& sequences);

// None if it meets a fault, or something that is not modelled.
std::optional<Stop> play_quietly(Memory& memory, Dice& dice, const Until& until);

// After so many, a run that only looks around is taken to hang.
std::uint64_t trial_steps(std::size_t cards);

// The elements of one sequence at one moment.
struct Row {
  std::vector<Print> prints;
  std::vector<bool> blank;
  std::optional<Address> start;

  std::size_t size() const { return prints.size(); }
};

// Empty if the sequence cannot be read.
Row row_of(Memory& memory, const Sequence& sequence);
// By sequence; local ones are read only if the shuffle ends at a pause.
std::vector<Row> rows_of(Memory& memory, const Setting& setting);
// The prints of those elements that are cards.
std::vector<Print> cards_in(const Row& row, const Sequence& sequence);
std::vector<Print> prints_of(Memory& memory, const Sequence& sequence);

std::size_t count_different(std::vector<Print> prints);
bool is_reordering(std::vector<Print> first, std::vector<Print> second);

struct Play {
  bool has_ended = false;
  std::uint64_t draws = 0;
  bool has_printed = false;             // after its first draw
  std::optional<std::string> obstacle;  // why it is undecided
  std::vector<Row> at_first_draw;       // by sequence
  std::vector<Row> after;               // at the end, or wherever it stopped
};

Play play_once(Unit& unit, const Setting& setting, std::uint64_t seed);

struct Trial {
  std::vector<Row> before;  // for a local variable, at the first draw
  std::vector<Play> plays;

  bool has_changed(std::size_t sequence, std::size_t element) const;
};

Trial try_out(Unit& unit, const Setting& setting, int plays);

}  // namespace shuffleproof::c
