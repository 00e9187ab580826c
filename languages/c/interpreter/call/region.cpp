#include "languages/c/interpreter/call/region.hpp"

#include <algorithm>
#include <map>
#include <span>

namespace shuffleproof::c {
namespace {

// A loop runs from the target of a jump back to the last such jump. The map gives its end by its beginning.
std::map<std::uint32_t, std::uint32_t> loops_of(const Body& body) {
  std::map<std::uint32_t, std::uint32_t> ends;
  for (std::uint32_t index = 0; index < body.instructions.size(); ++index) {
    const Instruction& instruction = body.instructions[index];
    if (instruction.jumps() && static_cast<std::uint32_t>(instruction.c) <= index) ends[instruction.c] = index + 1;
  }
  return ends;
}

}  // namespace

std::vector<Region> loops_around(const Body& body, Region region) {
  std::vector<Region> found;
  for (const auto& [begin, end] : loops_of(body)) {
    const Region loop{begin, end};
    if (loop.holds(region) && loop != region) found.push_back(loop);
  }
  return found;
}

std::optional<std::uint32_t> start_of_turn(const Body& body, Region region) {
  const std::vector<Region> loops = loops_around(body, region);
  if (loops.empty()) return std::nullopt;
  for (std::uint32_t index = loops.back().begin; index < region.begin; ++index) {
    const Instruction& instruction = body.instructions[index];
    if (instruction.opcode == Opcode::store) break;
    if (instruction.opcode != Opcode::branch) continue;
    // The test of a loop branches into it, and else jumps out.
    const Instruction& otherwise = body.instructions[index + 1];
    const bool leaves = otherwise.opcode == Opcode::jump && static_cast<std::uint32_t>(otherwise.c) >= loops.back().end;
    if (leaves && static_cast<std::uint32_t>(instruction.c) <= region.begin) return instruction.c;
  }
  return loops.back().begin;
}

std::optional<Region> extended(const Body& body, Region region) {
  const std::map<std::uint32_t, std::uint32_t> loops = loops_of(body);
  const std::vector<Region> around = loops_around(body, region);
  for (std::uint32_t index = region.end; index + 1 < (around.empty() ? body.instructions.size() : around.back().end);
       ++index) {
    if (loops.contains(index)) return Region{region.begin, loops.at(index)};
    const Opcode opcode = body.instructions[index].opcode;
    if (opcode == Opcode::store || opcode == Opcode::call) return Region{region.begin, index + 1};
  }
  return std::nullopt;
}

bool heeds_counter(const Body& body, Region loop) {
  const auto code = std::span(body.instructions).subspan(loop.begin, loop.end - loop.begin);
  const auto maker_of = [&](Operand value) { return std::ranges::find(code, value, &Instruction::result); };
  const auto is_step = [&](const Instruction& store) {
    const auto sum = store.opcode == Opcode::store && store.b >= 0 ? maker_of(store.b) : code.end();
    if (sum == code.end() || sum->opcode != Opcode::compute || sum->operation.op > Op::sub || sum->a < 0) return false;
    const auto load = maker_of(sum->a);
    return load != code.end() && load->opcode == Opcode::load && load->a == store.a;
  };
  return std::ranges::any_of(code, [&](const Instruction& step) {
    if (!is_step(step)) return false;
    const auto uses = [&](Opcode opcode) {
      return std::ranges::count_if(code,
                                   [&](const Instruction& each) { return each.opcode == opcode && each.a == step.a; });
    };
    const auto steps =
        std::ranges::count_if(code, [&](const Instruction& each) { return each.a == step.a && is_step(each); });
    const bool is_own_variable = step.a >= 0 && maker_of(step.a) == code.end();
    return !is_own_variable || (uses(Opcode::store) == steps && uses(Opcode::load) > steps);
  });
}

std::vector<bool> exits_of(const Body& body, Region region) {
  std::vector<bool> exits;
  for (std::uint32_t index = 0; index < body.instructions.size(); ++index)
    exits.push_back(index < region.begin || index >= region.end ||
                    body.instructions[index].opcode == Opcode::give_back);
  return exits;
}

CodePoint point_of(const Body& body, std::uint32_t index) {
  index = std::min<std::uint32_t>(index, body.instructions.size() - 1);
  const Place place = body.instructions[index].place;
  const auto earlier = std::ranges::count(std::span(body.instructions).first(index), place, &Instruction::place);
  return {place.line, place.column, static_cast<int>(earlier)};
}

std::optional<std::uint32_t> index_at(const Body& body, CodePoint point) {
  for (std::uint32_t index = 0; index < body.instructions.size(); ++index) {
    if (body.instructions[index].place == Place{point.line, point.column} && point.earlier_steps-- == 0) return index;
  }
  return std::nullopt;
}

}  // namespace shuffleproof::c
