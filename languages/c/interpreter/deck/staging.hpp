// The ways to lay out decks for a call whose caller left them empty, or that has no caller.
#pragma once

#include <optional>
#include <vector>

#include "languages/c/interpreter/deck/entry.hpp"
#include "languages/c/interpreter/deck/trial.hpp"

namespace shuffleproof::c {

inline constexpr std::uint32_t roomy_length = 1024;

struct Staging {
  std::optional<std::size_t> holder;  // the sequence that gets cards; the others get zeros
  bool leaves_containers_empty = false;
  bool is_roomy = false;  // a pointer with no count gets room for any likely deck
};

// With the likeliest first.
std::vector<Staging> stagings_for(const Setting& setting, bool is_made_up);

struct Staged {
  Setting setting;
  std::vector<bool> was_sized;  // by sequence: whether its length is made up
  bool has_made_up_cards = false;
};

// None if it would be the same as an earlier staging.
std::optional<Staged> stage(Unit& unit, const Setting& setting, bool is_made_up, const Staging& staging);

void write_cards(Memory& memory, const Sequence& sequence, const std::vector<Address>& places,
                 std::uint32_t first_number);
void write_zeros(Memory& memory, const Sequence& sequence, const std::vector<Address>& places);

}  // namespace shuffleproof::c
