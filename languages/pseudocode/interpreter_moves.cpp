// The instructions that rearrange many cells at once: move and sort.
#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "languages/pseudocode/interpreter.hpp"

namespace shuffleproof::language {

bool Interpreter::rearrange(const Instruction& instruction) {
  if (instruction.opcode == Opcode::sort) return sort(instruction);
  return instruction.opcode != Opcode::move || move(instruction);
}

bool Interpreter::move(const Instruction& instruction) {
  const std::optional<std::size_t> from = cell_at(instruction.left, instruction);
  const std::optional<std::size_t> to = from ? cell_at(instruction.right, instruction) : std::nullopt;
  if (!from || !to) return false;
  Value carried = memory_.cells()[*from];
  const std::size_t low = std::min(*from, *to);
  const std::size_t high = std::max(*from, *to);
  // Always written from low to high, which leaves the journal sorted.
  for (std::size_t cell = low; cell <= high; ++cell) {
    if (*from < *to) {
      memory_.write(cell, cell == high ? carried : memory_.cells()[cell + 1]);
    } else {
      memory_.write(cell, std::exchange(carried, memory_.cells()[cell]));
    }
  }
  steps_ += high - low;
  return true;
}

bool Interpreter::sort(const Instruction& instruction) {
  std::vector<Value> keys;
  for (const Value& key : memory_.array(instruction.keys)) {
    if (key.is_left_out()) states_.read_left_out(key);
    if (key.kind == Kind::drawn) return split_into_single_values(key);
    if (key.kind == Kind::unset) return halt(Fault{FaultKind::never_set, instruction.place, "a key was never set"});
    keys.push_back(as_number(key, instruction));
  }
  std::vector<std::size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](std::size_t left, std::size_t right) {
    if (keys[left].kind == Kind::number && keys[right].kind == Kind::number)
      return keys[left].payload < keys[right].payload;
    return arithmetic_.to_integer(keys[left]) < arithmetic_.to_integer(keys[right]);
  });
  const std::span<const Value> array = memory_.array(instruction.array);
  const std::vector<Value> before(array.begin(), array.end());
  for (std::size_t k = 0; k < order.size(); ++k) memory_.write(instruction.array * order.size() + k, before[order[k]]);
  steps_ += 20 + order.size() * std::bit_width(order.size());
  return true;
}

}  // namespace shuffleproof::language
