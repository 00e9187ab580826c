// What outlasts a state: what belongs to the file, and what has been learnt while running it.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "languages/c/interpreter/ir/program.hpp"
#include "languages/c/interpreter/run/guesses.hpp"
#include "languages/c/interpreter/run/lasting_memory.hpp"
#include "languages/common/fair_draw.hpp"
#include "languages/common/seeding.hpp"
#include "languages/common/terms.hpp"
#include "languages/shuffle.hpp"

namespace shuffleproof::c {

// The offsets within an object to which a pointer is confined.
struct Window {
  std::int32_t begin = 0;
  std::int32_t end = 0;
  auto operator<=>(const Window&) const = default;
};

// One compiled program.
struct Unit {
  Unit(const Source& from, std::vector<Translation> linked)
      : source(from), sources(std::move(linked)), program(sources) {}

  const Source& source;
  std::vector<Translation> sources;
  Program program;
  std::optional<std::uint64_t> steps_for_trials;  // that are left, while there is a search
  bool is_patient = true;                         // with long trial runs, until one has not ended even so
  bool has_cut_off_trial = false;
  std::uint64_t steps_astray = 0;  // on ways that did not lead to the function that was sought
  std::vector<FairDraw> fair_draws;
  Terms terms;
  std::vector<Window> windows{Window{}};
  std::map<Window, std::uint16_t> window_ids;
  std::map<const Instruction*, Site> heap_sites;             // by the user's call that allocates
  std::map<std::string, Site> named_sites;                   // for objects that no code allocated
  std::map<std::uint32_t, Type> untyped_cards;               // by size, for those behind a void*
  std::vector<std::string> names{""};                        // of the values that a call record could give
  std::map<const Variable*, std::uint32_t> declared_bounds;  // of parameters; 0 for none

  // The places that read the system's random bytes, and those whose result has turned out to be more than a seed.
  std::vector<std::vector<const Instruction*>> device_calls;
  std::set<const Instruction*> device_draws;
  Seeds seeds;

  std::uint32_t number_of(const std::string& name);
};

// The bytes of the cards, while these move as tags.
struct CardBytes {
  std::uint32_t count = 0;
  std::uint32_t size = 0;
  std::vector<Cell> cells;                          // card after card
  std::map<std::uint32_t, std::uint32_t> texts;     // by offset: the room that the longest C string there takes
  std::unordered_map<TermId, std::uint64_t> alike;  // terms known to have one value whichever cards they are given
  std::optional<std::uint32_t> seen;                // the card that keeps its value, and gets its tag only at the end
  std::uint32_t index_offset = UINT32_MAX;  // from here on the bytes are its index, and no part of it: see IndexTagger
};

// Thrown when what happens next depends on which card is which.
struct CardsSeen {
  std::optional<std::uint32_t> only;  // if it depends only on where this one is, as on the gap of a sliding puzzle
};

// What becomes of a flaw in a seed that was given before the call.
enum class Trust : std::uint8_t {
  none,
  unless_flawed,  // then it is undecided, as code that was not followed may seed anew
  whole,          // the seed is the caller's business
};

// Where a made-up engine counts as seeded.
inline constexpr int made_up_line = 0;

struct SeedRules {
  std::array<Trust, 2> trust{};                  // by GeneratorKind
  bool has_unknown_caller = false;               // whose values may be good seeds
  SeedFlaw clock_again = SeedFlaw::clock_again;  // or one that is no fault, if that cannot be shown to happen
  bool is_later_call = false;                    // an earlier call has given the seeds that this one gives
  bool is_seeded_for_later_call = false;         // so the order that this one gives may be thrown away
  std::map<int, SeedFlaw> flaws_by_line;         // of the seeds that were given before the call
  std::map<int, std::string> files_by_line;      // likewise; empty for the file that is judged
};

// The calls that were under way when a generator was seeded.
struct Seeding {
  std::vector<Frame> frames;
  GeneratorKind kind = GeneratorKind::hidden;
  Seed seed;
};

enum class Printed : std::uint8_t { nothing, fixed_text, values };

class Observer;

// One line of work on a file: a trial run, or the exploring of one size.
struct Context {
  explicit Context(Unit& of) : unit(of) {}

  Unit& unit;
  std::uint64_t steps = 0;
  std::uint64_t bytes = 0;
  Printed printed = Printed::nothing;

  std::shared_ptr<Guesses> guesses = std::make_shared<Guesses>();
  CardBytes cards;
  std::vector<Place> overwritten_at;  // by card: where a copy of it last was
  bool indexes_by_card = false;
  std::set<std::uint32_t> made_up_values;  // the names of those on which something has depended
  std::set<std::uint32_t> made_up_values_in_shuffle;

  // What is checked only while a verdict is being reached.
  bool is_in_call = false;
  // A guess has proved wrong, but this run can go on and so show others. It must not be given out.
  bool has_outgrown_guess = false;
  bool is_before_shuffle = false;  // where that is only part of its function
  bool may_skip_calls = false;     // there, of functions that have no body
  std::set<std::string> skipped_calls;
  std::optional<SeedRules> seed_rules;
  bool may_repeat_clock_seed = false;  // the run has stopped, as two engines may have one seed from a slow clock
  LastingMemory* lasting = nullptr;
  Observer* observer = nullptr;
  std::vector<Seeding> seedings;  // before the call, once for each place

  Assumptions assumptions;
};

}  // namespace shuffleproof::c
