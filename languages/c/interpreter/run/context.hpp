// What outlasts a state: what belongs to the file, and what has been learnt while running it.
#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "languages/c/interpreter/ir/program.hpp"
#include "languages/c/interpreter/library/fair_draw.hpp"
#include "languages/c/interpreter/run/seed_values.hpp"
#include "languages/common/terms.hpp"
#include "languages/shuffle.hpp"

namespace shuffleproof::c {

// The offsets within an object to which a pointer is confined.
struct Window {
  std::int32_t begin = 0;
  std::int32_t end = 0;
  auto operator<=>(const Window&) const = default;
};

// One compiled file.
struct Unit {
  Unit(const Source& from, std::string_view bitcode) : source(from), program(bitcode) {}

  const Source& source;
  Program program;
  std::vector<FairDraw> fair_draws;
  Terms terms;
  std::vector<Window> windows{Window{}};
  std::map<Window, std::uint16_t> window_ids;
  std::map<const Instruction*, Site> heap_sites;             // by the user's call that allocates
  std::map<std::string, Site> named_sites;                   // for objects that no code allocated
  std::map<std::uint32_t, Type> untyped_cards;               // by size, for those behind a void*
  std::vector<std::string> unknown_names;                    // by Opaque::source, for Unknown::argument
  std::map<const Variable*, std::uint32_t> declared_bounds;  // of parameters; 0 for none

  // The calls of random_device, by Opaque::source, and those whose result has turned out to be more than a seed.
  std::vector<const Instruction*> device_calls{nullptr};
  std::set<const Instruction*> device_draws;
  Serials serials;
  std::uint32_t process_id = serials.fresh();  // the serial of getpid()
  bool shares_seeds = false;                   // a single run has shown it, as exploring may not
};

// How much of one field of an object the states keep, at one place in the code. It starts at nothing, and rises each
// time that a path misses what was left out.
enum class Keep : std::uint8_t { nothing, what_is_unset, newest_copies, everything };

// The bytes of the cards, while these move as tags.
struct CardBytes {
  std::uint32_t count = 0;
  std::uint32_t size = 0;
  std::vector<Cell> cells;                          // card after card
  std::map<std::uint32_t, std::uint32_t> texts;     // by offset: the room that the longest C string there takes
  std::unordered_map<TermId, std::uint64_t> alike;  // terms known to have one value whichever cards they are given
};

// Thrown when what happens next depends on which card is which.
struct CardsSeen {};

// What is known of the constants with which the shuffle seeds a generator that outlives the call.
struct ConstantSeeds {
  enum class Phase {
    ignored,      // the shuffle has not been called, or is only being surveyed
    recorded,     // while it is called twice in a row
    first_only,   // it seeds on its first call alone
    unexplained,  // a draw after such a seeding is undecided
  };
  Phase phase = Phase::ignored;
  std::set<std::uint64_t> seen;
  std::uint64_t draws = 0;  // from any generator that has a seed

  // A seed, and the kind of generator that was given it.
  struct Use {
    Serials::Part seed;
    unsigned most_bits = 0;
    bool is_engine = false;
    auto operator<=>(const Use&) const = default;
  };
  std::map<Use, std::uint64_t> draws_before;  // its first use, while seeds are recorded
  bool has_repeated = false;

  // Where the shuffle is main itself: the calls that have given a constant, and whether a loop came back to one.
  std::set<const Instruction*> calls_in_main;
  bool main_reseeds = false;

  // Serials would keep apart the states of a loop that reads the clock, so only single runs have them.
  bool has_serials() const { return phase <= Phase::recorded; }
};

// One line of work on a file: a survey, or the exploring of one size.
struct Context {
  explicit Context(Unit& of) : unit(of) {}

  Unit& unit;
  std::uint64_t steps = 0;
  std::uint64_t bytes = 0;
  std::uint64_t outputs = 0;  // how often the program has printed

  std::vector<Keep> guesses;  // by Opaque::source
  CardBytes cards;
  std::vector<Place> overwritten_at;  // by card: where a copy of it last was
  bool indexes_by_card = false;
  ConstantSeeds constant_seeds;
  bool is_in_shuffle = false;  // and not in main, which is called only once

  Assumptions assumptions;
  std::set<std::string> warnings;
};

}  // namespace shuffleproof::c
