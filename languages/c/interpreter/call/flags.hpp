// Constant propagation for locals such as `done`, so that a loop which they end is not taken to go round again.
#pragma once

#include <map>
#include <vector>

#include "languages/c/interpreter/ir/code.hpp"

namespace shuffleproof::c {

// What is sure at some point of a function, by register. The register of a flag stands for what the flag holds.
using KnownValues = std::map<Operand, std::uint64_t>;

// The locals that are only ever given constants, and whose address is never taken.
struct Flags {
  static Flags of(const Body& body);

  // Carries what is known past the instruction, and gives the instructions that can come next.
  std::vector<std::uint32_t> step(std::uint32_t index, KnownValues& known) const;
  bool is_flag(Operand address) const { return sizes.contains(address); }

  const Body& body;
  std::map<Operand, std::uint64_t> sizes;  // of the flags
};

// Keeps only what the other knows too. False if that is all.
bool forget_unshared(KnownValues& known, const KnownValues& other);

}  // namespace shuffleproof::c
