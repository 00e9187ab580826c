#include "languages/c/interpreter/reduce/postponed_draws.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "languages/c/interpreter/run/arithmetic.hpp"
#include "languages/common/shapes.hpp"

namespace shuffleproof::c {
namespace {

// A term that is base + slope times the number of its draw's value.
struct Line {
  Exact base = 0;
  Exact slope = 0;
};

std::optional<Line> line_of(const Terms& terms, TermId term, const Progression& values) {
  const Analysis found = analyse(terms, term, values);
  const Shape* shape = std::get_if<Shape>(&found);
  if (shape == nullptr || !shape->is_affine || shape->is_flat()) return std::nullopt;
  return Line{shape->from, (shape->to - shape->from) / (values.count - 1)};
}

}  // namespace

const DrawPostponer::Postponed* DrawPostponer::postponed_in(Kind kind, std::uint32_t ref) const {
  const Opaque opaque = Opaque::of(ref);
  const bool is_postponed = kind == Kind::opaque && opaque.reason == Unknown::postponed;
  return is_postponed ? &all_[opaque.source / Opaque::postponed_sizes] : nullptr;
}

Value DrawPostponer::value_of(const Postponed& postponed, std::uint8_t width) {
  const auto [entry, is_new] = numbers_.try_emplace(postponed, all_.size());
  if (is_new) all_.push_back(postponed);
  return Opaque{Unknown::postponed, entry->second * Opaque::postponed_sizes + (width - 1U) / 8}.value();
}

DrawPostponer::Test DrawPostponer::is_of(std::uint32_t serial) const {
  return [this, serial](Kind kind, std::uint32_t ref) {
    const Postponed* postponed = postponed_in(kind, ref);
    return postponed != nullptr && postponed->serial == serial;
  };
}

void DrawPostponer::replace(Memory& memory, const Test& test,
                            const std::function<Value(std::uint32_t ref)>& replacement) {
  // This is no step of the program's.
  Memory aside(memory.context, memory.state);
  for_each_object(memory.state, [&](Address object) {
    for (std::size_t at = 0; at < aside.cells_of(object).size(); ++at) {
      if (const Cell old = aside.cells_of(object)[at]; test(old.kind, old.ref)) {
        const Value value = replacement(old.ref);
        aside.write(object + static_cast<std::int64_t>(at), 1)[0] = {value.kind, 0, old.part, value.ref};
      }
    }
    memory.context.steps += aside.cells_of(object).size() / 4;
  });
  for (Value& value : memory.state.registers) {
    if (test(value.kind, value.ref)) value = replacement(value.ref);
  }
}

// To need such a value makes the reduction give up.
void DrawPostponer::forget(Memory& memory, const Test& test) {
  replace(memory, test, [](std::uint32_t) { return Opaque{Unknown::input}.value(); });
}

// The least, so that a loop comes back to the same state.
std::uint32_t DrawPostponer::unused_serial(Memory& memory) {
  std::vector<bool> is_used;
  replace(memory,
          [&](Kind kind, std::uint32_t ref) {
            if (const Postponed* postponed = postponed_in(kind, ref)) {
              is_used.resize(std::max<std::size_t>(is_used.size(), postponed->serial + 1));
              is_used[postponed->serial] = true;
            }
            return false;
          },
          {});
  return static_cast<std::uint32_t>(std::ranges::find(is_used, false) - is_used.begin());
}

void DrawPostponer::meet_draw(Memory& memory) {
  State& state = memory.state;
  const Draw draw = state.draw.value();
  const Value drawn = draw.origin == Draw::Origin::call ? drawn_value(memory, std::nullopt) : Value{};
  if (drawn.kind != Kind::term) return;
  const std::uint32_t serial = unused_serial(memory);
  constexpr std::uint32_t several = 4;
  has_helped_ = has_helped_ || serial >= several;
  state.draw.reset();
  give_result(state,
              value_of({serial, drawn.ref, draw.low, draw.high}, memory.context.unit.terms[drawn.ref].operation.width));
}

// Anything else that is done with a postponed value needs it.
bool DrawPostponer::executes(Memory& memory, const Instruction& instruction, Value a, Value b) {
  const Postponed* left = postponed_in(a.kind, a.ref);
  const Postponed* right = postponed_in(b.kind, b.ref);
  const Operation operation = instruction.operation;
  if (instruction.opcode != Opcode::compute || (left == nullptr && right == nullptr) || operation.is_comparison())
    return false;
  Terms& terms = memory.context.unit.terms;
  const auto is_misread = [&](const Postponed* each) {
    return each != nullptr && terms[each->term].operation.width != operation.operand_width;
  };
  if (is_misread(left) || is_misread(right)) return false;
  std::optional<Value> result;
  if (left != nullptr && right != nullptr) {
    result = join(memory, operation, Postponed(*left), Postponed(*right));
    if (!result) result = join(memory, operation, Postponed(*right), Postponed(*left));
  } else if (const Value other = left != nullptr ? b : a; other.kind == Kind::number) {
    // What may be undefined must be found to be so even if the result is never needed.
    const std::uint64_t bits = memory.number(other);
    const std::int64_t number = sign_extended(bits, operation.operand_width);
    const bool is_defined = operation.is_division() ? left != nullptr && number > 0
                            : operation.is_shift()  ? left != nullptr && number >= 0 && number < operation.width
                                                    : operation.op != Op::fptoui && operation.op != Op::fptosi;
    Postponed next = left != nullptr ? *left : *right;
    if (!is_defined || terms[next.term].size > Terms::largest / 2) return false;
    const TermId constant = terms.constant(bits, operation.operand_width);
    next.term =
        left != nullptr ? terms.combine(operation, next.term, constant) : terms.combine(operation, constant, next.term);
    result = value_of(next, operation.width);
  }
  if (result) give_result(memory.state, *result);
  return result.has_value();
}

// If one step of the high digit is a whole round of the low one, their sum is linear in one draw over all pairs.
std::optional<Value> DrawPostponer::join(Memory& memory, Operation operation, const Postponed& high,
                                         const Postponed& low) {
  Terms& terms = memory.context.unit.terms;
  const bool adds_bits = operation.op == Op::bit_or || operation.op == Op::bit_xor;
  if (high.serial == low.serial || (operation.op != Op::add && !adds_bits)) return std::nullopt;
  const Exact round = low.values().count;
  const std::optional<Line> upper = line_of(terms, high.term, high.values());
  const std::optional<Line> lower = line_of(terms, low.term, low.values());
  if (!upper || !lower || high.values().count > power_of_two(64) / round) return std::nullopt;
  if (upper->slope % round != 0 || upper->slope / round != lower->slope) return std::nullopt;
  const bool share_no_bit =
      lower->base == 0 && lower->slope == 1 && (round & (round - 1)) == 0 && upper->base % round == 0;
  if (adds_bits && !share_no_bit) return std::nullopt;

  const std::uint8_t width = operation.width;
  const auto with = [&](Op op, TermId term, Exact number) {
    return terms.combine({op, width, width}, term, terms.constant(static_cast<std::uint64_t>(number), width));
  };
  const TermId whole = terms.combine({Op::trunc, width, 64}, terms.draw(), terms.constant(0, 64));
  const TermId sum = with(Op::add, with(Op::mul, whole, lower->slope), upper->base + lower->base);
  forget(memory, is_of(high.serial));
  forget(memory, is_of(low.serial));
  has_helped_ = true;
  return value_of({low.serial, sum, 0, high.values().count * round - 1}, width);
}

void DrawPostponer::resume_postponed(Memory& memory, const DrawNeeded& needed) {
  const Postponed& postponed = *postponed_in(Kind::opaque, needed.value.ref());
  memory.state.draw = Draw{.low = postponed.low, .high = postponed.high, .origin = Draw::Origin::postponed};
  memory.state.observed = postponed.serial;
}

// The instruction that needed the value then runs again.
void DrawPostponer::answer(Memory& memory, std::optional<Exact> value) {
  State& state = memory.state;
  const auto serial = static_cast<std::uint32_t>(std::exchange(state.observed, 0));
  replace(memory, is_of(serial), [&](std::uint32_t ref) {
    return Value{0, postponed_in(Kind::opaque, ref)->term, Kind::term};
  });
  if (value) state.domain = std::make_shared<const Domain>(Domain{{*value}});
}

// A table would fill up with the draws that have been used, and they are seldom read again.
void DrawPostponer::before_snapshot(Memory& memory) {
  const Terms& terms = memory.context.unit.terms;
  const auto is_drawn = [&](Cell cell) { return cell.kind == Kind::term && terms[cell.ref].has_draw; };
  for_each_object(memory.state, [&](Address object) {
    const std::span<const Cell> cells = memory.cells_of(object);
    if (cells.size() <= sizeof(std::uint64_t) || std::ranges::none_of(cells, is_drawn)) return;
    std::ranges::replace_if(memory.write(object, cells.size()), is_drawn,
                            Cell{.kind = Kind::opaque, .ref = Opaque{Unknown::input}.ref()});
  });
}

}  // namespace shuffleproof::c
