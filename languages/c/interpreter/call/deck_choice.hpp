// Which of the sequences that a call can reach is its deck, by what trial runs do to each.
#pragma once

#include "languages/c/interpreter/call/trial.hpp"

namespace shuffleproof::c {

struct DeckChoice {
  std::size_t deck = 0;  // among the sequences
  bool has_moved = false;
  std::vector<std::string> rivals;  // that look as much like a deck
};

std::optional<DeckChoice> choose_deck(const CallBuilder& builder, TrialRuns& trials);

// Whether the options allow it, and the caller could see its order.
bool is_wanted(const CallBuilder& builder, const PreparedCall& call, const Sequence& sequence);

}  // namespace shuffleproof::c
