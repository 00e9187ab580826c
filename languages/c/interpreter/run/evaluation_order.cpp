// Notices when the result of an expression rests on the order in which its operands are evaluated.
#include <fmt/core.h>

#include <algorithm>

#include "languages/c/interpreter/run/memory.hpp"

namespace shuffleproof::c {

// As in `is_seeded = 1`, or in making a static object from constants.
bool Memory::writes_constant() const {
  const Frame* frame = users_frame();
  if (frame == nullptr) return false;
  const Instruction& instruction = frame->instruction();
  return instruction.a < 0 && instruction.b < 0 &&
         std::ranges::all_of(instruction.arguments, [](Operand argument) { return argument < 0; });
}

void Memory::note_access(Address address, std::uint64_t size, bool is_write) {
  const Object* object = object_at(address);
  // What is set up once, or is a generator's state, makes the same draws in either order.
  if (cells_of(address)[address.offset].kind == Kind::generator) return;
  if (is_write && object == nullptr && !state.frames.back().instruction().is_unordered && writes_constant()) return;
  const std::size_t first_frame = object != nullptr && object->storage == Storage::stack ? object->frame : 0;
  for (std::size_t frame = first_frame; frame < state.frames.size(); ++frame) {
    if (!state.frames[frame].instruction().is_unordered) continue;
    const Access access{static_cast<std::uint32_t>(frame), state.frames[frame].next, address,
                        (address + static_cast<std::int64_t>(size)).offset, is_write};
    const auto known = std::ranges::find_if(state.accesses, [&](const Access& other) {
      return other.frame == frame && other.instruction == access.instruction && other.is_write == is_write &&
             other.begin.in_object_of(address);
    });
    if (known == state.accesses.end()) {
      state.accesses.push_back(access);
    } else {
      known->begin.offset = std::min(known->begin.offset, address.offset);
      known->end = std::max(known->end, access.end);
    }
  }
  context.steps += state.accesses.size() / 16;
}

void Memory::check_order(const Instruction& instruction) {
  const std::size_t frame = state.frames.size() - 1;
  const UnorderedOperands& operands = state.frames.back().body->unordered[instruction.ends_unordered];
  const auto operand_of = [&](const Access& access) {
    const auto has_it = [&](const auto& operand) { return std::ranges::count(operand, access.instruction) > 0; };
    return access.frame == frame ? std::ranges::find_if(operands, has_it) : operands.end();
  };
  for (const Access& write : state.accesses) {
    if (!write.is_write || operand_of(write) == operands.end()) continue;
    for (const Access& other : state.accesses) {
      const bool overlaps =
          other.begin.in_object_of(write.begin) && other.begin.offset < write.end && write.begin.offset < other.end;
      if (!overlaps || operand_of(other) == operands.end() || operand_of(other) == operand_of(write)) continue;
      give_up(fmt::format("one part of this expression changes {}, which another part uses, and compilers may "
                          "evaluate them in either order",
                          site_of(write.begin).name),
              "make the change in a statement of its own");
    }
  }
  if (!instruction.is_unordered) std::erase_if(state.accesses, [&](const Access& each) { return each.frame >= frame; });
}

}  // namespace shuffleproof::c
