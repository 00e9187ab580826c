// Finds out whether a program only riffles the deck, or only sorts it by random keys.
//
// It makes one run in which each draw stands for all its values at once. If no branch, index or bound depends on a draw
// or a card, that run is every run.
#pragma once

#include <optional>

#include "languages/pseudocode/program_machine.hpp"

namespace shuffleproof::language {

std::optional<KeySort> key_sort_of(const Source& source, const Compiled& program, int cards);

}  // namespace shuffleproof::language
