#include "languages/c/interpreter/call/flags.hpp"

#include <optional>

namespace shuffleproof::c {

Flags Flags::of(const Body& body) {
  Flags flags{body};
  for (const Instruction& each : body.instructions) {
    if (each.opcode == Opcode::allocate) flags.sizes[each.result] = each.size;
  }
  for (const Instruction& each : body.instructions) {
    const bool is_plain_access = each.opcode == Opcode::load || (each.opcode == Opcode::store && each.b < 0);
    if (each.opcode == Opcode::declare ||
        (is_plain_access && flags.is_flag(each.a) && flags.sizes[each.a] == each.size))
      continue;
    for (const Operand operand : each.operands()) flags.sizes.erase(operand);
  }
  return flags;
}

std::vector<std::uint32_t> Flags::step(std::uint32_t index, KnownValues& known) const {
  const Instruction& instruction = body.instructions[index];
  // A temporary is forgotten once it is used, which keeps what is known small.
  const auto take = [&](Operand operand) -> std::optional<std::uint64_t> {
    if (operand < 0) {
      const Value constant = body.constants[~operand];
      return constant.kind == Kind::number ? std::optional(constant.bits) : std::nullopt;
    }
    const auto found = known.find(operand);
    if (found == known.end()) return std::nullopt;
    const std::uint64_t value = found->second;
    if (!is_flag(operand)) known.erase(found);
    return value;
  };
  const std::optional<std::uint64_t> a = take(instruction.a);
  const std::optional<std::uint64_t> b = take(instruction.b);
  const Opcode opcode = instruction.opcode;
  if (opcode == Opcode::branch && a) return {(*a & 1) != 0 ? static_cast<std::uint32_t>(instruction.c) : index + 1};

  const bool sets_flag = opcode == Opcode::store && is_flag(instruction.a);
  const Operand target = sets_flag ? instruction.a : instruction.result;
  std::optional<std::uint64_t> result;
  if (sets_flag) result = b;
  if (opcode == Opcode::copy || (opcode == Opcode::load && is_flag(instruction.a))) result = a;
  if (opcode == Opcode::compute && a && (b || instruction.operation.is_unary()))
    result = apply(instruction.operation, *a, b.value_or(0));
  known.erase(target);
  if (result) known[target] = *result;
  return body.successors(index);
}

bool forget_unshared(KnownValues& known, const KnownValues& other) {
  return std::erase_if(known, [&](const auto& entry) {
           const auto found = other.find(entry.first);
           return found == other.end() || found->second != entry.second;
         }) > 0;
}

}  // namespace shuffleproof::c
