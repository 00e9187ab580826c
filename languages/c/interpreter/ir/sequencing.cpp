// At -O0 the instructions of an expression are tied together by its registers and temporaries, and by nothing else. So
// a union-find over them, in order, has each operand as a set of its own just before the operands are used.
#include "languages/c/interpreter/ir/sequencing.hpp"

#include <algorithm>
#include <utility>

namespace shuffleproof::c {
namespace {

constexpr std::uint32_t no_set = UINT32_MAX;

bool may_write(const Instruction& instruction) {
  return instruction.opcode == Opcode::store || instruction.opcode == Opcode::copy_bytes ||
         instruction.opcode == Opcode::call;
}

// C++17 orders assignments, subscripts and shifts, also where they are calls.
bool leaves_order_open(Program& program, const Body& body, const Instruction& instruction, bool is_cpp) {
  if (instruction.opcode != Opcode::call) {
    return !is_cpp || (instruction.opcode == Opcode::compute && !instruction.operation.is_shift());
  }
  const Function* callee = program.callee_of(body, instruction);
  const std::string_view name = callee != nullptr ? std::string_view(callee->name) : "";
  return !name.ends_with("<<") && !name.ends_with(">>") && !name.ends_with("[]") && !name.ends_with("operator=");
}

// The registers that serve every statement: the addresses of variables, and `this`, which is loaded once.
std::vector<bool> shared_registers(const Body& body) {
  std::vector<bool> is_shared(body.registers);
  Operand own_object = no_operand;
  for (const Instruction& instruction : body.instructions) {
    if (instruction.opcode == Opcode::declare && instruction.a >= 0) {
      is_shared[instruction.a] = true;
      if (body.variables[instruction.c].name == "this") own_object = instruction.a;
    }
    if (instruction.opcode == Opcode::load && own_object >= 0 && instruction.a == own_object)
      is_shared[instruction.result] = true;
  }
  return is_shared;
}

}  // namespace

void find_unordered_operands(Program& program, Body& body, bool is_cpp) {
  std::vector<Instruction>& instructions = body.instructions;
  const std::vector<bool> is_shared = shared_registers(body);
  std::vector<std::uint32_t> writer_of(body.registers, no_set);
  std::vector<std::uint32_t> set_of(instructions.size());
  std::vector<std::vector<std::uint32_t>> members(instructions.size());
  const auto has = [&](std::uint32_t set, const auto& test) {
    return std::ranges::any_of(members[set], [&](std::uint32_t member) { return test(instructions[member]); });
  };
  const auto uses_memory = [](const Instruction& each) { return may_write(each) || each.opcode == Opcode::load; };

  for (std::uint32_t index = 0; index < instructions.size(); ++index) {
    Instruction& instruction = instructions[index];
    std::vector<Operand> operands{instruction.a, instruction.b};
    operands.insert(operands.end(), instruction.arguments.begin(), instruction.arguments.end());
    std::vector<std::uint32_t> sets;
    for (const Operand operand : operands) {
      if (operand < 0 || writer_of[operand] == no_set) continue;
      if (std::ranges::count(sets, set_of[writer_of[operand]]) == 0) sets.push_back(set_of[writer_of[operand]]);
    }

    UnorderedOperands busy;
    for (const std::uint32_t set : sets) {
      if (sets.size() > 1 && has(set, uses_memory)) busy.push_back(members[set]);
    }
    // In `x ^= e`, C++17 has e come first.
    const bool is_compound_assignment = is_cpp && instruction.opcode == Opcode::compute && busy.size() == 2 &&
                                        std::ranges::max(busy[0]) > std::ranges::max(busy[1]);
    if (busy.size() > 1 && std::ranges::any_of(sets, [&](std::uint32_t set) { return has(set, may_write); }) &&
        !is_compound_assignment && leaves_order_open(program, body, instruction, is_cpp)) {
      for (const std::vector<std::uint32_t>& operand : busy) {
        for (const std::uint32_t member : operand) instructions[member].is_unordered = true;
      }
      instruction.ends_unordered = static_cast<std::int32_t>(body.unordered.size());
      body.unordered.push_back(std::move(busy));
    }

    members[set_of[index] = index] = {index};
    sets.push_back(index);
    const std::uint32_t largest = std::ranges::max(sets, {}, [&](std::uint32_t set) { return members[set].size(); });
    for (const std::uint32_t set : sets) {
      if (set == largest) continue;
      for (const std::uint32_t member : std::exchange(members[set], {}))
        members[set_of[member] = largest].push_back(member);
    }
    if (instruction.result >= 0 && !is_shared[instruction.result]) writer_of[instruction.result] = index;
  }
}

}  // namespace shuffleproof::c
