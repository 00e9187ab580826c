// A sampler goes once through the cards, and copies some of them. If a state told the copied cells from the skipped
// ones, there would be 2^n states. So the cells that a cursor has passed are guessed never to be read again, and are
// left out. Reading one takes the guess back.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "languages/pseudocode/liveness.hpp"
#include "languages/pseudocode/memory.hpp"

namespace shuffleproof::language {

class PassedCells {
 public:
  PassedCells(const Code& code, const Liveness& liveness, Memory& memory, bool takes_sample);

  // Guessing begins once a sampler copies a card, so a program that only swaps keeps its slots in the order of the
  // deck. Throws WrongGuess the first time.
  void begin_guessing();
  bool is_guessing() const { return is_guessing_; }

  // The cells of the memory, with those left out that are passed at this draw. Valid until the next call.
  std::span<const Value> cells_at(Address at);

  // These cells are the result, so they are never left out. Throws WrongGuess unless that was known.
  void keep(std::size_t first_cell, std::size_t size);

  [[noreturn]] void withdraw(Value passed);

 private:
  struct Guess {
    Cursor cursor;
    bool runs_up;
    bool stands = true;
  };

  const Code& code_;
  const Liveness& liveness_;
  Memory& memory_;
  std::vector<Guess> guesses_;
  bool is_guessing_ = false;
  std::vector<bool> is_kept_;  // for each cell
  std::vector<Value> cells_;
};

}  // namespace shuffleproof::language
