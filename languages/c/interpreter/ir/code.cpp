#include "languages/c/interpreter/ir/code.hpp"

namespace shuffleproof::c {

std::vector<Operand> Instruction::operands() const {
  std::vector<Operand> read = arguments;
  read.insert(read.end(), {a, b, opcode == Opcode::select ? c : no_operand});
  return read;
}

std::vector<std::uint32_t> Body::successors(std::uint32_t index) const {
  const Instruction& instruction = instructions[index];
  const auto target = static_cast<std::uint32_t>(instruction.c);
  switch (instruction.opcode) {
    case Opcode::jump:
      return {target};
    case Opcode::branch:
      return {target, index + 1};
    case Opcode::give_back:
    case Opcode::unreachable:
      return {};
    default:  // the real program goes on past what is not modelled
      return index + 1 < instructions.size() ? std::vector{index + 1} : std::vector<std::uint32_t>{};
  }
}

const std::vector<Operand>& Body::live_after(std::uint32_t index) const {
  if (!live_.empty()) return live_[index];
  const auto count = static_cast<std::uint32_t>(instructions.size());
  std::vector<std::vector<std::uint32_t>> predecessors(count);
  std::vector<std::vector<std::uint32_t>> readers(registers);
  for (std::uint32_t at = 0; at < count; ++at) {
    const Instruction& instruction = instructions[at];
    for (const std::uint32_t next : successors(at)) predecessors[next].push_back(at);
    for (const Operand operand : instruction.operands()) {
      if (operand >= 0) readers[operand].push_back(at);
    }
  }

  // Walk back from each reader of a register to the instructions that write it.
  live_.resize(count);
  std::vector<Operand> last_visitor(count, no_operand);
  for (Operand reg = 0; reg < static_cast<Operand>(registers); ++reg) {
    std::vector<std::uint32_t>& pending = readers[reg];
    while (!pending.empty()) {
      const std::uint32_t at = pending.back();
      pending.pop_back();
      for (const std::uint32_t before : predecessors[at]) {
        const Instruction& instruction = instructions[before];
        if (last_visitor[before] == reg || instruction.result == reg) continue;
        last_visitor[before] = reg;
        live_[before].push_back(reg);
        pending.push_back(before);
      }
    }
  }
  return live_[index];
}

}  // namespace shuffleproof::c
