// Finds where the shuffling ends in a function that does more, such as a main that goes on to deal and print.
#pragma once

#include <vector>

#include "languages/c/interpreter/deck/trial.hpp"

namespace shuffleproof::c {

// By instruction: whether the function can neither draw again from there, nor reach code that finishes the shuffle,
// such as the swap after the last draw or a loop that copies the cards back.
std::vector<bool> ends_of_shuffling(Unit& unit, const Setting& setting, const std::vector<bool>& drawing_calls);

}  // namespace shuffleproof::c
