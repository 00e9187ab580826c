// Watches what the code does to a deck between its shuffle and the first time that it shows a card.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "languages/c/interpreter/deck/treatment.hpp"
#include "languages/c/interpreter/deck/trial.hpp"

namespace shuffleproof::c {

struct Sequel {
  Treatment treatment = Treatment::none;
  std::vector<bool> movers;  // by instruction of the outermost function: whether it was seen to change the deck
  int line = 0;              // of the first of them; 0 if there is none
};

// Plays the shuffle, and leaves the state behind it. Gives the deck, or none if the shuffle did not end.
using Shuffler = std::function<std::optional<Sequence>(Memory&, Dice&)>;

// The watch also ends at the next call of `shuffle`. It chooses what is judged, and never gives a verdict.
Sequel watch_sequel(Unit& unit, const State& entry, const Shuffler& shuffler, const Function* shuffle);

}  // namespace shuffleproof::c
