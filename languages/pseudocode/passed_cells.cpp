#include "languages/pseudocode/passed_cells.hpp"

#include <algorithm>

#include "enumerate/graph/machine.hpp"

namespace shuffleproof::language {

PassedCells::PassedCells(const Code& code, const Liveness& liveness, Memory& memory, bool takes_sample)
    : code_(code), liveness_(liveness), memory_(memory), is_kept_(memory.cells().size()) {
  if (!takes_sample && std::ranges::count(code.instructions, Opcode::end_slice, &Instruction::opcode) == 0) return;
  for (const Cursor& cursor : code.cursors) {
    for (const bool runs_up : {true, false}) guesses_.push_back({cursor, runs_up});
  }
}

void PassedCells::begin_guessing() {
  if (is_guessing_ || guesses_.empty()) return;
  is_guessing_ = true;
  throw WrongGuess();
}

std::span<const Value> PassedCells::cells_at(Address at) {
  if (!is_guessing_) return memory_.cells();
  cells_.assign(memory_.cells().begin(), memory_.cells().end());
  const auto cards = static_cast<std::int64_t>(memory_.cards());
  for (std::int64_t number = 0; number < std::ssize(guesses_); ++number) {
    const auto& [cursor, runs_up, stands] = guesses_[number];
    const Value index = memory_[cursor.variable];
    if (!stands || liveness_.registers(at)[cursor.variable] != Need::value || index.kind != Kind::number) continue;
    const std::int64_t here =
        std::clamp<std::int64_t>(index.payload, INT32_MIN, INT32_MAX) + cursor.offset - code_.origin;
    for (std::int64_t position = 0; position < cards; ++position) {
      const std::size_t cell = cursor.array * cards + position;
      if ((runs_up ? position < here : position > here) && !is_kept_[cell]) cells_[cell] = {Kind::passed, number};
    }
  }
  return cells_;
}

void PassedCells::keep(std::size_t first_cell, std::size_t size) {
  bool was_known = true;
  for (std::size_t cell = first_cell; cell < first_cell + size; ++cell) {
    was_known = was_known && is_kept_[cell];
    is_kept_[cell] = true;
  }
  if (!was_known) throw WrongGuess();
}

void PassedCells::withdraw(Value passed) {
  guesses_[passed.payload].stands = false;
  throw WrongGuess();
}

}  // namespace shuffleproof::language
