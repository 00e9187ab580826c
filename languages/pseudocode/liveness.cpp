#include "languages/pseudocode/liveness.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "support/deadline.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof::language {
namespace {

std::vector<Address> successors(const Instruction& instruction, Address at) {
  switch (instruction.opcode) {
    case Opcode::end:
    case Opcode::end_slice:
      return {};
    case Opcode::jump:
      return {instruction.target};
    case Opcode::jump_unless:
      return {at + 1, instruction.target};
    default:
      return {at + 1};
  }
}

}  // namespace

Liveness::Liveness(const Code& code) : registers_(code.variables.size()), width_(registers_ + code.arrays.size()) {
  const auto size = static_cast<Address>(code.instructions.size());
  const auto require_within = [&](std::size_t work, std::size_t limit) {
    if (work <= limit) return;
    throw Undecided(fmt::format("with {} and {}, this program is past the limit on size", counted(size, "instruction"),
                                counted(width_, "variable")),
                    "shorten it with loops");
  };
  require_within(size * width_, limits::program_size);
  needs_.resize(size * width_);

  std::vector<std::vector<Address>> predecessors(size);
  std::set<Address, std::greater<>> pending;
  for (Address at = 0; at < size; ++at) {
    for (const Address next : successors(code.instructions[at], at)) predecessors[next].push_back(at);
    pending.insert(at);
  }
  std::vector<Need> needs(width_);
  for (std::size_t work = 0; !pending.empty(); work += width_) {
    require_within(work, limits::program_size * 20);
    poll_deadline();
    const Address at = pending.extract(pending.begin()).value();
    std::ranges::fill(needs, Need::nothing);
    for (const Address next : successors(code.instructions[at], at)) {
      for (std::size_t k = 0; k < width_; ++k) needs[k] = std::max(needs[k], needs_[next * width_ + k]);
    }
    step_back(code.instructions[at], needs);
    const std::span<Need> known = std::span(needs_).subspan(at * width_, width_);
    if (std::ranges::equal(needs, known)) continue;
    std::ranges::copy(needs, known.begin());
    pending.insert(predecessors[at].begin(), predecessors[at].end());
  }
}

// Turns what is needed after the instruction into what is needed before it.
void Liveness::step_back(const Instruction& instruction, std::span<Need> needs) const {
  const auto reads = [&](Register source, Need need) {
    if (source >= 0) needs[source] = std::max({needs[source], need, Need::kind});
  };
  const auto overwritten = [&] { return std::exchange(needs[instruction.result], Need::nothing); };
  Need& array = needs[registers_ + instruction.array];

  switch (instruction.opcode) {
    case Opcode::copy:
      reads(instruction.left, overwritten());
      break;
    case Opcode::compute: {
      using syntax::Operator;
      const Need result = overwritten();
      const bool is_power = instruction.op == Operator::power;
      const bool divides = instruction.op == Operator::divide || instruction.op == Operator::remainder;
      reads(instruction.left, is_power ? Need::value : result);
      reads(instruction.right, is_power || divides ? Need::value : result);
      break;
    }
    case Opcode::draw:
      overwritten();
      [[fallthrough]];
    case Opcode::move:
      reads(instruction.left, Need::value);
      reads(instruction.right, Need::value);
      break;
    case Opcode::load:
      array = std::max(array, overwritten());
      reads(instruction.left, Need::value);
      break;
    case Opcode::store:
      reads(instruction.left, Need::value);
      reads(instruction.right, array);
      break;
    case Opcode::sort:
      needs[registers_ + instruction.keys] = Need::value;
      break;
    case Opcode::jump_unless:
      reads(instruction.left, Need::value);
      break;
    case Opcode::jump:
    case Opcode::riffle:
      break;
    case Opcode::end:
    case Opcode::end_slice:
      array = Need::value;
      reads(instruction.left, Need::value);
      reads(instruction.right, Need::value);
      break;
  }
}

}  // namespace shuffleproof::language
