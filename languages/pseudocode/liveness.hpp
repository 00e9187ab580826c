// What each register and array can still affect. States that differ only in the rest are one node of the graph.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "languages/pseudocode/code.hpp"

namespace shuffleproof::language {

enum class Need : std::uint8_t {
  nothing,  // it is written before it is read
  kind,     // it is read, so it matters whether it is set; but which number it holds changes nothing
  value,    // it can affect a card, a draw, a branch or a fault
};

class Liveness {
 public:
  // Throws Undecided for a program that is too large.
  explicit Liveness(const Code& code);

  // Just before the instruction runs.
  std::span<const Need> registers(Address at) const { return std::span(needs_).subspan(at * width_, registers_); }
  std::span<const Need> arrays(Address at) const {
    return std::span(needs_).subspan(at * width_ + registers_, width_ - registers_);
  }

 private:
  void step_back(const Instruction& instruction, std::span<Need> needs) const;

  std::size_t registers_;
  std::size_t width_;
  std::vector<Need> needs_;
};

}  // namespace shuffleproof::language
