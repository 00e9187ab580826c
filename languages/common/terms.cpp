#include "languages/common/terms.hpp"

#include <bit>
#include <cstdlib>

#include "languages/common/bits.hpp"

namespace shuffleproof::native {
namespace {

bool is_linear(Op op) { return op == Op::add || op == Op::sub || op == Op::bit_xor; }

}  // namespace

std::size_t Terms::Hash::operator()(const Term& term) const {
  constexpr std::uint64_t odd = 0x9e3779b97f4a7c15;
  return ((term.bits * odd + term.left) * odd + term.right) * odd + std::bit_cast<std::uint32_t>(term.operation);
}

TermId Terms::intern(const Term& term) {
  const auto [entry, is_new] = ids_.try_emplace(term, terms_.size());
  if (is_new) terms_.push_back(term);
  return entry->second;
}

TermId Terms::constant(std::uint64_t bits, std::uint8_t width) {
  return intern({.operation = {.width = width}, .bits = low_bits(bits, width)});
}

TermId Terms::draw() { return intern({.sort = Term::Sort::draw, .operation = {.width = 64}, .has_draw = true}); }

TermId Terms::card(std::uint32_t card, std::uint32_t offset, std::uint8_t width) {
  return intern({.sort = Term::Sort::card, .operation = {.width = width}, .left = card, .right = offset});
}

TermId Terms::node(Operation operation, TermId left, TermId right) {
  return intern({Term::Sort::operation, operation, left, right, 0, terms_[left].has_draw || terms_[right].has_draw,
                 terms_[left].size + terms_[right].size + 1});
}

TermId Terms::combine(Operation operation, TermId left, TermId right) {
  if (terms_[left].has_draw || terms_[right].has_draw) return node(operation, left, right);
  if (operation.op == Op::trunc) return truncated(left, operation.width);
  return is_linear(operation.op) ? collected(operation, left, right) : node(operation, left, right);
}

TermId Terms::truncated(TermId id, std::uint8_t width) {
  const Term term = terms_[id];
  const Op op = term.operation.op;
  if (term.operation.width == width) return id;
  if (term.sort == Term::Sort::constant) return constant(term.bits, width);
  if (term.sort == Term::Sort::card && width % 8 == 0) return card(term.left, term.right, width);
  if (term.sort == Term::Sort::operation && (op == Op::zext || op == Op::sext)) {
    if (term.operation.operand_width >= width) return truncated(term.left, width);
    return node({op, width, term.operation.operand_width}, term.left, term.right);
  }
  if (term.sort == Term::Sort::operation && is_linear(op)) {
    const TermId left = truncated(term.left, width);
    return collected({op, width, width}, left, truncated(term.right, width));
  }
  return node({Op::trunc, width, term.operation.width}, id, constant(0, term.operation.width));
}

void Terms::count_parts(TermId id, bool is_xor, int sign, std::map<TermId, int>& counts) const {
  const Term& term = terms_[id];
  const Op op = term.operation.op;
  if (term.sort == Term::Sort::operation && is_linear(op) && (op == Op::bit_xor) == is_xor) {
    count_parts(term.left, is_xor, sign, counts);
    count_parts(term.right, is_xor, op == Op::sub ? -sign : sign, counts);
  } else if (term.sort != Term::Sort::constant || term.bits != 0) {
    counts[id] += sign;
  }
}

TermId Terms::collected(Operation operation, TermId left, TermId right) {
  const bool is_xor = operation.op == Op::bit_xor;
  std::map<TermId, int> counts;
  count_parts(left, is_xor, 1, counts);
  count_parts(right, is_xor, operation.op == Op::sub ? -1 : 1, counts);
  const TermId zero = constant(0, operation.width);
  TermId total = zero;
  for (const auto& [part, count] : counts) {
    operation.op = is_xor ? Op::bit_xor : count > 0 ? Op::add : Op::sub;
    for (int copies = is_xor ? count % 2 : std::abs(count); copies > 0; --copies) {
      total = total == zero && count > 0 ? part : node(operation, total, part);
    }
  }
  return total;
}

TermId Terms::renamed(TermId id, const std::function<std::uint32_t(std::uint32_t)>& new_name) {
  const Term term = terms_[id];
  if (term.sort == Term::Sort::card) return card(new_name(term.left), term.right, term.operation.width);
  if (term.sort != Term::Sort::operation) return id;
  const TermId left = renamed(term.left, new_name);
  return node(term.operation, left, renamed(term.right, new_name));
}

}  // namespace shuffleproof::native
