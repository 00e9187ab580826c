// A symmetry reduction for shuffles that draw again until they get something new. They have a state for each set of
// cards or places that are taken, 2^n in all, and this argues about all those states from a few.
//
// Call what is drawn an item: a card, or a place for the next card. A try is the draws that pick one item, and in
// turn k the program tries until it picks one that is free. Each item has cells of its own, such as its flag.
//
// The argument is an induction on k. Its hypothesis is that every state in turn k fits a Pattern, which gives each
// other cell a fixed content, or "the card that was chosen in turn t", or no known content. Take a run from one real
// state that fits. If it reads no unknown cell, and the cells of just one item, then it is also the run from every
// state that fits and in which that item is likewise free, or likewise taken. Which item a try picks is settled before
// it reads a cell of any. So it is enough to make every try from one state, and those that pick an item once more from
// a state in which that item is otherwise, and to see that
//
//   - a try picks each item with the same chance, and after as many draws;
//   - a taken item changes nothing that will be read, and a free one is taken, and leads to one pattern for turn k + 1;
//   - no run faults, and the result is the same arrangement of the choices whichever item is chosen last.
//
// Then each turn takes every free item with equal chance, so all sequences of items are equally likely, and so are
// all results. Whatever the program computes from a draw is run as it stands, for every value. Which cells belong to
// which item is a guess, but a wrong one can only make a check fail.
#pragma once

#include <optional>

#include "enumerate/reductions/watched_machine.hpp"

namespace shuffleproof {

// A graph with about n nodes, whose results and numbers of draws have the same chances as the program's. Its paths are
// not the program's: slot t stands for the choice of turn t. None if the program is of another kind, or past a limit.
// It takes about 2 n^2 runs, or n^3 / 2 if a try looks through the cards that have been dealt. A machine without
// resume_some of its own makes ln n times as many, or twice as many.
std::optional<Graph> reduce_redraws(WatchedMachine& machine, int cards);

// A draw with more runs is of another kind of program, so a machine may give up at that point.
inline std::size_t most_runs_of(int cards) { return 1000 + 8 * static_cast<std::size_t>(cards); }

}  // namespace shuffleproof
