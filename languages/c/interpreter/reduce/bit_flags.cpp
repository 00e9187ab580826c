#include "languages/c/interpreter/reduce/bit_flags.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace shuffleproof::c {
namespace {

bool is_mask(Op op) { return op >= Op::bit_and && op <= Op::bit_xor; }
bool is_right_shift(Op op) { return op == Op::lshr || op == Op::ashr; }
bool is_resize(Op op) { return op >= Op::trunc && op <= Op::sext; }

// The bits of the operand on which these bits of the result depend. `other` is the mask, or the length of the shift.
std::uint64_t demanded_of_operand(Operation operation, std::uint64_t other, std::uint64_t demanded) {
  const unsigned width = is_resize(operation.op) ? operation.operand_width : operation.width;
  const std::uint64_t all = low_bits(UINT64_MAX, width);
  const std::uint64_t sign = all - all / 2;
  demanded = low_bits(demanded, operation.width);
  if (is_right_shift(operation.op)) {
    if (other >= width) return all;
    const bool copies_sign = operation.op == Op::ashr && demanded > all >> other;
    return (demanded << other & all) | (copies_sign ? sign : 0);
  }
  if (operation.op == Op::bit_and) return demanded & other;
  if (operation.op == Op::bit_or) return demanded & ~other;
  return (demanded & all) | (operation.op == Op::sext && demanded > all ? sign : 0);
}

}  // namespace

std::optional<WordUse> use_of(Memory& memory, const BitChains::Chain& chain, const Instruction& end) {
  const auto value_of = [&](Operand operand) { return operand_of(memory.state, operand); };
  const Instruction& load = *chain[0];
  if (value_of(load.a).kind != Kind::pointer) return std::nullopt;
  WordUse use{Address::of(value_of(load.a)), static_cast<std::uint32_t>(load.size), UINT64_MAX};
  if (value_of(load.result).kind != Kind::number) return use;

  std::vector<std::uint64_t> others(chain.size());
  std::uint64_t changed = 0;
  bool stays_in_place = true;
  for (std::size_t link = 1; link < chain.size(); ++link) {
    const Instruction& each = *chain[link];
    const Op op = each.operation.op;
    stays_in_place = stays_in_place && !is_right_shift(op) && each.operation.width >= 8 * load.size;
    if (is_resize(op)) continue;
    const Value other = value_of(each.a == chain[link - 1]->result ? each.b : each.a);
    if (other.kind != Kind::number && !(other.kind == Kind::term && memory.context.unit.terms[other.ref].has_draw))
      return use;
    others[link] = memory.number(other);
    changed |= op == Op::bit_and ? ~others[link] : others[link];
  }
  if (end.opcode == Opcode::store && end.b == chain.back()->result && end.size == load.size && stays_in_place &&
      value_of(end.a).kind == Kind::pointer && Address::of(value_of(end.a)) == use.address) {
    use.written = use.read = low_bits(changed, 8 * use.size);
  }
  for (std::size_t link = chain.size(); --link > 0;)
    use.read = demanded_of_operand(chain[link]->operation, others[link], use.read);
  return use;
}

std::vector<BitChains::Role> BitChains::roles_in(const Body& body) {
  const std::vector<Instruction>& code = body.instructions;
  std::vector<int> readers(body.registers);
  std::vector<int> writers(body.registers);
  for (const Instruction& instruction : code) {
    if (instruction.result >= 0) ++writers[instruction.result];
    for (const Operand operand : instruction.operands()) {
      if (operand >= 0) ++readers[operand];
    }
  }
  std::vector<Role> roles(code.size());
  std::map<Operand, Chain> open;  // by the register that each has come to
  for (std::size_t at = 0; at < code.size(); ++at) {
    const Instruction& each = code[at];
    const Op op = each.operation.op;
    Chain longer;
    if (each.opcode == Opcode::load && each.size > 0 && each.size <= sizeof(std::uint64_t)) longer = {&each};
    if (each.opcode == Opcode::compute && (is_mask(op) || is_right_shift(op) || is_resize(op))) {
      // Of two words under a mask, either may be taken for the flags: the other then counts as read.
      const auto chain = open.find(is_mask(op) && !open.contains(each.a) ? each.b : each.a);
      if (chain != open.end() && readers[each.result] == 1)
        (longer = std::move(open.extract(chain).mapped())).push_back(&each);
    }
    for (const Operand operand : each.operands()) {
      const auto ended = open.extract(operand);
      if (!ended || std::ranges::none_of(std::span(ended.mapped()).subspan(1),
                                         [](const Instruction* link) { return is_mask(link->operation.op); }))
        continue;
      roles[ended.mapped()[0] - code.data()].starts_chain = true;
      roles[at].ends.push_back(std::move(ended.mapped()));
    }
    if (!longer.empty() && each.result >= 0 && readers[each.result] == 1) open[each.result] = std::move(longer);
    constexpr std::array harmless{Opcode::load, Opcode::compute, Opcode::copy, Opcode::offset, Opcode::confine};
    if (std::ranges::count(harmless, each.opcode) == 0 || (each.result >= 0 && writers[each.result] > 1)) open.clear();
  }
  return roles;
}

void BitChains::turn_to(const Body& body) {
  const auto [entry, is_new] = roles_.try_emplace(&body);
  if (is_new) entry->second = roles_in(body);
  last_body_ = &body;
  last_roles_ = &entry->second;
}

}  // namespace shuffleproof::c
