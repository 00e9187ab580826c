// Turns memory into the bytes of a state, and back. Cards are renamed in order of appearance, and whatever can no
// longer matter is left out.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "enumerate/graph/machine.hpp"
#include "languages/pseudocode/card_values.hpp"
#include "languages/pseudocode/liveness.hpp"
#include "languages/pseudocode/memory.hpp"
#include "languages/pseudocode/passed_cells.hpp"
#include "support/interner.hpp"

namespace shuffleproof::language {

class States {
 public:
  // Valid until the next call.
  struct Capture {
    std::string_view bytes;
    std::span<const Shift> move;
  };

  States(const Liveness& liveness, Memory& memory, CardValues& values, PassedCells& passed);

  // The deck in order, and nothing set.
  void load_start();

  // Returns the address of the state's draw.
  Address load(std::string_view bytes);

  // Takes the memory as it has been filled for the loaded state, which knows the value of no card.
  void adopt_memory(Address at);

  // Back to what was loaded.
  void restore();

  // A number that the state needs, and that still differs over the run of drawn values.
  std::optional<Value> needed_drawn_number(Address at) const;

  Capture capture(Address at, Outcomes& outcomes);

  // Once a card has been copied to another cell, the older copy is guessed never to be read again, and forgotten.
  // Without that, a shuffle into a second array would have a state for every order. This takes back that guess, or
  // the one about a passed cell.
  [[noreturn]] void read_left_out(Value value);

 private:
  // Which copies of a card an array keeps. Each wrong guess moves it one down this list.
  enum class Keeps : std::uint8_t {
    newest,         // the one written last
    before_newest,  // its own last, even if an array of the first kind has a later one
    all,
  };

  // Of the copies of a card, the one with the highest priority is kept.
  using Priority = std::uint64_t;
  static constexpr Slot no_slot = UINT16_MAX;

  void find_best_copies(std::span<const Need> needs, std::span<const Value> cells);
  Priority priority_of(Keeps keeps, std::size_t cell) const;
  bool only_exchanged_cards(Address at);
  std::uint32_t rename_all(Address at, Outcomes& outcomes);
  void rename_absent_cards(Address at);
  char* put_classes(char* end) const;
  Value renamed(Value value, Need need);

  const Liveness& liveness_;
  Memory& memory_;
  CardValues& values_;
  PassedCells& passed_;
  std::vector<Keeps> keeps_;  // for each array

  // The arrays of a state are stored once here, and the state holds their number.
  Interner layouts_;
  std::vector<bool> has_each_card_once_;  // for each layout

  Address loaded_at_ = 0;
  std::optional<std::uint32_t> loaded_layout_;
  std::vector<Value> loaded_variables_;

  std::vector<char> bytes_;  // both have room for the longest
  std::vector<char> layout_bytes_;
  Move move_;
  std::vector<Slot> new_slot_;
  Slot slots_given_ = 0;
  std::vector<Priority> best_priority_;  // for each card
  std::vector<std::uint64_t> seen_in_capture_;
  std::uint64_t captures_ = 0;
};

}  // namespace shuffleproof::language
