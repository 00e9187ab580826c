// The registers and arrays of a running program, with a journal of the cells written, so that trying another value
// of a draw costs only what the last try changed.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "languages/pseudocode/code.hpp"
#include "languages/pseudocode/value.hpp"

namespace shuffleproof::language {

class Memory {
 public:
  struct Change {
    std::size_t cell;
    Value before;
  };

  Memory(const Code& code, int cards)
      : cards_(static_cast<std::size_t>(cards)),
        constants_(code.constants.size()),
        registers_(constants_ + code.variables.size()),
        cells_(cards_ * code.arrays.size()),
        written_at_(cells_.size()) {}

  std::size_t cards() const { return cards_; }

  Value& operator[](Register index) { return registers_[constants_ + index]; }
  std::span<Value> variables() { return std::span(registers_).subspan(constants_); }

  // The arrays lie end to end, the deck first.
  std::span<const Value> cells() const { return cells_; }
  std::span<const Value> array(std::size_t index) const { return cells().subspan(index * cards_, cards_); }

  void write(std::size_t cell, Value value) {
    // So `a[j] = a[i]` with j == i does not count as a newer copy.
    if (cells_[cell] != value) renew(cell, value);
  }

  // Counts as a newer copy even if the cell holds the same already.
  void renew(std::size_t cell, Value value) {
    if (written_at_[cell] == 0) journal_.push_back({cell, cells_[cell]});
    written_at_[cell] = ++clock_;
    cells_[cell] = value;
  }

  std::span<const Change> journal() const { return journal_; }
  std::uint64_t written_at(std::size_t cell) const { return written_at_[cell]; }  // 0 if not in the journal

  void undo() {
    for (const Change& change : journal_) {
      cells_[change.cell] = change.before;
      written_at_[change.cell] = 0;
    }
    journal_.clear();
  }

  // For setting every cell afresh.
  std::span<Value> cells_to_fill() {
    undo();
    return cells_;
  }

 private:
  std::size_t cards_;
  std::size_t constants_;
  std::vector<Value> registers_;
  std::vector<Value> cells_;
  std::vector<std::uint64_t> written_at_;
  std::vector<Change> journal_;
  std::uint64_t clock_ = 0;
};

}  // namespace shuffleproof::language
