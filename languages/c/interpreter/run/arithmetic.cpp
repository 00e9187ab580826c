#include "languages/c/interpreter/run/arithmetic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

// The alignment of every object, as far as the program can tell.
constexpr std::uint64_t alignment = 16;

void note_overflow(Memory& memory, Operation operation, std::uint64_t left, std::uint64_t right) {
  if (operation.op > Op::mul || !overflows(operation, left, right) || memory.state.frames.empty()) return;
  // The one modelled call that can overflow is abs.
  const Instruction& instruction = memory.state.frames.back().instruction();
  if (instruction.opcode == Opcode::call ||
      (instruction.opcode == Opcode::compute && memory.context.unit.program.is_signed(instruction))) {
    memory.context.assumptions.conventions.insert(Convention::overflow_wraps);
  }
}

Value on_numbers(Memory& memory, Operation operation, std::uint64_t left, std::uint64_t right) {
  note_overflow(memory, operation, left, right);
  const std::optional<std::uint64_t> bits = apply(operation, left, right);
  if (!bits) memory.miss({Unknown::undefined});
  return Value::number(*bits);
}

Value moved(Memory& memory, Value pointer, Exact bytes) {
  const Address address = Address::of(pointer);
  const Exact offset = address.offset + bytes;
  if (offset != static_cast<std::int32_t>(offset)) {
    memory.fail(FaultKind::out_of_bounds, "this index is far out of range, as when an unsigned number goes below 0");
  }
  return (address + static_cast<std::int64_t>(bytes)).value();
}

Value on_pointers(Memory& memory, Operation operation, Value left, Value right) {
  const Value unknown = Opaque{Unknown::address}.value();
  const Value unequal = Value::number((operation.relations & equal) == 0);
  if (left.kind == right.kind) {
    const Address first = Address::of(left);
    const Address second = Address::of(right);
    if (!first.in_object_of(second)) return operation.is_equality() ? unequal : unknown;
    if (operation.op == Op::ucompare) operation.op = Op::scompare;
    if (operation.op != Op::sub && operation.op != Op::scompare) return unknown;
    return on_numbers(memory, operation, std::int64_t{first.offset}, std::int64_t{second.offset});
  }
  const bool is_first = left.kind == Kind::pointer;
  const Value pointer = is_first ? left : right;
  const auto number = static_cast<std::int64_t>(memory.number(is_first ? right : left));
  const auto offset = static_cast<std::uint64_t>(Address::of(pointer).offset);
  if (operation.is_equality() && number == 0) return unequal;
  if (number != static_cast<std::int32_t>(number)) return unknown;
  if (operation.op == Op::add) return moved(memory, pointer, number);
  if (operation.op == Op::sub && is_first) return moved(memory, pointer, -number);
  if (operation.op == Op::bit_and && number >= 0 && number < std::int64_t{alignment})
    return Value::number(offset & number);
  if (operation.op == Op::urem && is_first && alignment % number == 0) return Value::number(offset % number);
  return unknown;
}

// None for an unknown value that is no seed, unless adding it cannot take a seed's variation away.
std::optional<Seed> as_seed(const Seeds& seeds, Operation operation, Value value) {
  if (value.kind == Kind::number) return Seed::constant(value.bits);
  if (value.kind == Kind::opaque && Opaque::of(value.ref).reason == Unknown::seed)
    return seeds[Opaque::of(value.ref).source];
  const bool adds = operation.op == Op::add || operation.op == Op::sub || operation.op == Op::bit_xor;
  return adds ? std::optional(Seed{.varying_bits = operation.width}) : std::nullopt;
}

Value on_opaque(Memory& memory, Operation operation, Value left, Value right) {
  Seeds& seeds = memory.context.unit.seeds;
  const auto rank = [](Value value) {
    return value.kind == Kind::opaque ? static_cast<int>(Opaque::of(value.ref).reason)
                                      : std::numeric_limits<int>::max();
  };
  const Opaque opaque = Opaque::of((rank(left) <= rank(right) ? left : right).ref);
  if (opaque.reason == Unknown::postponed) memory.miss(opaque);
  if (opaque.reason != Unknown::seed) return opaque.value();
  const std::optional<Seed> first = as_seed(seeds, operation, left);
  const std::optional<Seed> second = as_seed(seeds, operation, right);
  if (!first || !second) return Opaque{Unknown::input}.value();
  return Opaque{Unknown::seed, seeds.add(combined(operation, *first, *second))}.value();
}

bool is_of_draw(const Terms& terms, Value value) { return value.kind == Kind::term && terms[value.ref].has_draw; }

TermId term_of(Terms& terms, Value value, std::uint8_t width) {
  if (value.kind == Kind::number) return terms.constant(value.bits, width);
  const TermId term = value.kind == Kind::term ? value.ref : terms.card(value.ref, value.bits, 8 * value.size);
  // A function that was declared otherwise than it is defined can pass on a value of another width.
  const std::uint8_t own_width = terms[term].operation.width;
  if (own_width == width) return term;
  return terms.combine({own_width > width ? Op::trunc : Op::zext, width, own_width}, term,
                       terms.constant(0, own_width));
}

// Whether the term cuts a draw down to a few values, as rand() % m does. Those values are then what the draw gave.
bool has_few_values(const Terms& terms, TermId term, const Domain& domain) {
  const Op op = terms[term].operation.op;
  const bool reduces =
      (op >= Op::udiv && op <= Op::bit_and && op != Op::shl) || op == Op::trunc || op == Op::fptoui || op == Op::fptosi;
  if (!reduces) return false;
  const Exact first = std::ranges::min(domain, {}, &Progression::first).first;
  const Exact last = std::ranges::max(domain, {}, &Progression::last).last();
  return values_at_most(terms, term, {first, 1, last - first + 1}).value_or(limits::c_few_values + 1) <=
         limits::c_few_values;
}

Value on_draw(Memory& memory, Operation operation, TermId left, TermId right) {
  Terms& terms = memory.context.unit.terms;
  const Domain& domain = *memory.state.domain;
  for (const Exact end : {domain.front().first, domain.back().last()}) {
    const auto at_end = [&](const Term&) { return static_cast<std::uint64_t>(end); };
    if (operation.op > Op::mul) break;
    note_overflow(memory, operation, terms.evaluate(left, at_end).value_or(0),
                  terms.evaluate(right, at_end).value_or(0));
  }
  const TermId term = terms.combine(operation, left, right);
  const bool is_settled = std::ranges::count(memory.state.settled, term, &SettledTerm::term) > 0;
  if (is_settled || operation.is_comparison() || terms[term].size > Terms::largest ||
      has_few_values(terms, term, domain)) {
    return Value::number(memory.settle(term));
  }
  return {0, term, Kind::term};
}

Value on_cards(Terms& terms, Operation operation, TermId left, TermId right) {
  const TermId id = terms.combine(operation, left, right);
  const Term& term = terms[id];
  if (term.sort == Term::Sort::constant) return Value::number(term.bits);
  if (term.sort == Term::Sort::card)
    return {term.right, term.left, Kind::card, static_cast<std::uint8_t>(operation.width / 8)};
  return term.size > Terms::largest ? Opaque{Unknown::card_value}.value() : Value{0, id, Kind::term};
}

// Bytes of several kinds have a value only if each has one. If some are opaque, so is the whole.
Value as_scalar(Memory& memory, Value value) {
  if (value.kind != Kind::bundle)
    return value.kind == Kind::unset || value.kind == Kind::generator ? Value::number(memory.number(value)) : value;
  const std::vector<Cell>& cells = memory.state.objects[value.ref].object->cells;
  const auto opaque = std::ranges::find(cells, Kind::opaque, &Cell::kind);
  if (opaque == cells.end() || std::ranges::count(cells, Kind::unset, &Cell::kind) > 0)
    return Value::number(memory.number(value));
  return Opaque::of(opaque->ref).value();
}

// An index that is a card, as in printing names[card], needs no look at the card if every card is in range.
bool is_in_range_for_any_card(Memory& memory, Address base, TermId index, std::uint8_t width, std::uint64_t stride) {
  std::optional<std::uint32_t> only_card;
  bool has_several = false;
  index = memory.context.unit.terms.renamed(index, [&](std::uint32_t card) {
    has_several = has_several || only_card.value_or(card) != card;
    only_card = card;
    return 0U;
  });
  memory.context.steps += memory.context.cards.count;
  for (std::uint32_t card = 0; card < memory.context.cards.count && !has_several; ++card) {
    const std::optional<std::uint64_t> bits = memory.evaluate_for(index, card, card);
    const Exact bytes = Exact{sign_extended(bits.value_or(0), width)} * stride;
    if (!bits || bytes < 0 || bytes + stride > memory.room_at(base)) return false;
    const std::span<const Cell> element = memory.read(base + static_cast<std::int64_t>(bytes), stride);
    const auto is_known = [](Cell cell) { return cell.kind == Kind::number || cell.kind == Kind::pointer; };
    if (element[0].kind == Kind::opaque) memory.miss(Opaque::of(element[0].ref));
    if (!is_known(element[0])) return false;
  }
  return !has_several;
}

}  // namespace

Value compute(Memory& memory, Operation operation, Value left, Value right) {
  if (operation.is_division() || operation.is_shift()) right = Value::number(memory.number(right));
  if (operation.is_division() && right.bits == 0) {
    memory.fail(FaultKind::division_by_zero, "this divides by zero, as % 0 does when a range is empty",
                "check its bounds");
  }
  const std::uint8_t width = operation.operand_width;
  if (left.kind == Kind::number && right.kind == Kind::number) {
    Value result = on_numbers(memory, operation, low_bits(left.bits, width), low_bits(right.bits, width));
    result.ref = std::max(left.ref, right.ref);
    return result;
  }
  for (Value* operand : {&left, &right}) {
    if (operand->kind == Kind::number) *operand = Value::number(memory.number(*operand));
  }
  left = as_scalar(memory, left);
  right = as_scalar(memory, right);
  if (left.kind == Kind::opaque || right.kind == Kind::opaque) return on_opaque(memory, operation, left, right);
  if (left.kind == Kind::pointer || right.kind == Kind::pointer) return on_pointers(memory, operation, left, right);

  Terms& terms = memory.context.unit.terms;
  const bool mixes =
      is_of_draw(terms, left) != is_of_draw(terms, right) && left.kind != Kind::number && right.kind != Kind::number;
  for (Value* operand : {&left, &right}) {
    if (mixes && is_of_draw(terms, *operand)) *operand = Value::number(memory.number(*operand));
  }
  if (left.kind == Kind::number && right.kind == Kind::number) return compute(memory, operation, left, right);
  const TermId first = term_of(terms, left, width);
  const TermId second = term_of(terms, right, width);
  if (terms[first].has_draw || terms[second].has_draw) return on_draw(memory, operation, first, second);
  return on_cards(terms, operation, first, second);
}

Value offset_pointer(Memory& memory, Value base, Value index, std::uint8_t index_width, std::uint64_t stride) {
  Terms& terms = memory.context.unit.terms;
  const bool is_of_cards = index.kind == Kind::card || (index.kind == Kind::term && !terms[index.ref].has_draw);
  if (is_of_cards && base.kind == Kind::pointer && stride > 0 &&
      is_in_range_for_any_card(memory, Address::of(base), term_of(terms, index, index_width), index_width, stride)) {
    return Opaque{Unknown::card_value}.value();
  }
  memory.context.indexes_by_card |= is_of_cards;
  const Exact bytes = Exact{sign_extended(memory.number(index), index_width)} * stride;
  if (base.kind == Kind::pointer) return moved(memory, base, bytes);
  if (base.kind == Kind::card) throw CardsSeen();
  return Value::number(memory.number(base) + static_cast<std::uint64_t>(bytes));
}

Value drawn_value(Memory& memory, std::optional<Exact> value) {
  const std::uint8_t width = memory.state.frames.back().instruction().operation.width;
  const int fraction_bits = memory.state.draw ? memory.state.draw->fraction_bits : 0;
  Terms& terms = memory.context.unit.terms;
  if (width == 0) return {};
  if (value && fraction_bits == 0) return Value::number(low_bits(*value, width));
  if (value) return Value::number(from_real(std::ldexp(static_cast<double>(*value), -fraction_bits), width));
  const TermId whole =
      terms.combine({fraction_bits == 0 ? Op::trunc : Op::uitofp, width, 64}, terms.draw(), terms.constant(0, 64));
  if (fraction_bits == 0) return {0, whole, Kind::term};
  const TermId scale = terms.constant(from_real(std::ldexp(1, -fraction_bits), width), width);
  return {0, terms.combine({Op::fmul, width, width}, whole, scale), Kind::term};
}

}  // namespace shuffleproof::c
