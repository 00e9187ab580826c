#include "languages/pseudocode/interpreter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof::language {

using syntax::Operator;

Interpreter::Interpreter(const SourceText& source, const Code& code, const Liveness& liveness, int cards)
    : source_(source), code_(code), liveness_(liveness), memory_(code, cards), states_(liveness, memory_) {
  for (Register k = 0; k < std::ssize(code.constants); ++k)
    memory_[-1 - k] = arithmetic_.from_integer(code.constants[k]);
  memory_[cards_register] = Value::of(cards);
}

Stop Interpreter::run(Address from, Outcomes& outcomes) {
  outcomes_ = &outcomes;
  steps_ = reported_steps_ = turns_ = 0;
  last_read_array_ = deck_array;
  for (Address at = from; execute(at);) ++steps_;
  report_work();
  return std::move(stop_);
}

inline bool Interpreter::execute(Address& at) {
  const Instruction& instruction = code_.instructions[at++];
  switch (instruction.opcode) {
    case Opcode::copy:
      if (!is_set(instruction.left, instruction)) return false;
      memory_[instruction.result] = memory_[instruction.left];
      return true;
    case Opcode::compute:
      return compute(instruction);
    case Opcode::load: {
      const std::optional<std::size_t> cell = cell_at(instruction.left, instruction);
      if (!cell) return false;
      const Value value = memory_.cells()[*cell];
      if (value.kind == Kind::forgotten) states_.read_forgotten(value);
      memory_[instruction.result] = value;
      last_read_array_ = instruction.array;
      return true;
    }
    case Opcode::store: {
      const std::optional<std::size_t> cell = cell_at(instruction.left, instruction);
      if (!cell || !is_set(instruction.right, instruction)) return false;
      const Value value = memory_[instruction.right];
      if (value.kind == Kind::drawn) return split_into_single_values();
      // A card that is copied back from another array belongs here again, even if it never left.
      if (value.kind == Kind::card && last_read_array_ != instruction.array) {
        memory_.renew(*cell, value);
      } else {
        memory_.write(*cell, value);
      }
      return true;
    }
    case Opcode::move:
      return move(instruction);
    case Opcode::sort:
      sort(instruction);
      return true;
    case Opcode::jump:
      return jump(at, instruction);
    case Opcode::jump_unless: {
      std::optional<Value> condition = memory_[instruction.left];
      if (condition->kind != Kind::number) {
        if (!is_numeric(instruction.left, instruction)) return false;
        condition = compute(Operator::not_equal, *condition, Value::of(0), instruction.place);
      }
      return condition && (condition->payload != 0 || jump(at, instruction));
    }
    case Opcode::draw:
      arrive_at_draw(at - 1);
      return false;
    case Opcode::end:
      arrive_at_end(instruction.place);
      return false;
  }
  return false;
}

inline bool Interpreter::is_set(Register source, const Instruction& instruction) {
  if (memory_[source].kind != Kind::unset) return true;
  return halt(Fault{FaultKind::never_set, instruction.place,
                    fmt::format("{} is read but was never set; give it a value first", code_.variables[source])});
}

bool Interpreter::is_numeric(Register source, const Instruction& instruction) {
  if (memory_[source].kind == Kind::card) reject_card(instruction.place);
  return is_set(source, instruction);
}

bool Interpreter::is_single_number(Register source, const Instruction& instruction) {
  return is_numeric(source, instruction) && (memory_[source].kind != Kind::drawn || split_into_single_values());
}

inline bool Interpreter::compute(const Instruction& instruction) {
  const Value left = memory_[instruction.left];
  const Value right = memory_[instruction.right];
  if (std::int64_t small = 0; left.kind == Kind::number && right.kind == Kind::number &&
                              Arithmetic::compute_small(instruction.op, left.payload, right.payload, small)) {
    memory_[instruction.result] = Value::of(small);
    return true;
  }
  if (!is_set(instruction.left, instruction) || !is_set(instruction.right, instruction)) return false;
  std::optional<Value> result;
  if (left.is_numeric() && right.is_numeric()) {
    result = compute(instruction.op, left, right, instruction.place);
  } else if (left.kind != right.kind && (instruction.op == Operator::equal || instruction.op == Operator::not_equal)) {
    result = Value::of(instruction.op == Operator::not_equal);  // a card equals no number
  } else {
    reject_card(instruction.place);
  }
  if (result) memory_[instruction.result] = *result;
  return result.has_value();
}

std::optional<Value> Interpreter::compute(Operator op, Value left, Value right, Place place) {
  const std::optional<Value> result = arithmetic_.compute(op, left, right);
  steps_ += arithmetic_.take_steps();
  if (result) return result;
  switch (arithmetic_.obstacle()) {
    case Obstacle::split:
      halt(arithmetic_.split());
      break;
    case Obstacle::division_by_zero:
      halt(Fault{FaultKind::division_by_zero, place, "this divides by zero; check the divisor's range"});
      break;
    case Obstacle::negative_exponent:
      source_.fail(place, "a negative exponent gives no whole number; keep the exponent at 0 or above");
    case Obstacle::too_large:
      source_.refuse(place, fmt::format("this number has more than {}, which is the limit; keep numbers smaller",
                                        counted(limits::number_bits, "bit")));
  }
  return std::nullopt;
}

inline std::optional<std::size_t> Interpreter::cell_at(Register index, const Instruction& instruction) {
  const Value value = memory_[index];
  const std::size_t offset = static_cast<std::size_t>(value.payload) - static_cast<std::size_t>(code_.origin);
  if (value.kind == Kind::number && offset < memory_.cards()) return instruction.array * memory_.cards() + offset;
  if (is_single_number(index, instruction)) {
    halt(Fault{FaultKind::out_of_bounds, instruction.place,
               fmt::format("{}[{}] is outside the array; keep the index within {}..{}", code_.arrays[instruction.array],
                           readable(arithmetic_.to_integer(value)), code_.origin, memory_.cards() - 1 + code_.origin)});
  }
  return std::nullopt;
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

void Interpreter::sort(const Instruction& instruction) {
  const std::span<const Value> keys = memory_.array(instruction.keys);
  for (const Value& key : keys) {
    if (key.kind == Kind::forgotten) states_.read_forgotten(key);
    if (key.kind == Kind::card) reject_card(instruction.place);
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
}

inline bool Interpreter::jump(Address& at, const Instruction& instruction) {
  const bool is_backward = instruction.target < at;
  at = instruction.target;
  if (!is_backward) return true;
  constexpr std::uint64_t steps_between_reports = 1 << 16;
  if (steps_ - reported_steps_ > steps_between_reports) {
    report_work();
    if (steps_ > limits::steps_between_draws) {
      throw Undecided(
          fmt::format("line {}: this loop ran {} without a draw or an end, which is the limit; check the "
                      "test that ends it",
                      instruction.place.line, counted(limits::steps_between_draws, "step")));
    }
  }
  // Ordinary loops are over before it is worth looking for a repeat.
  constexpr std::uint64_t first_checkpoint = 1 << 12;
  if (++turns_ < first_checkpoint) return true;
  if (std::has_single_bit(turns_)) {
    checkpoint_ = {
        at, {memory_.variables().begin(), memory_.variables().end()}, {memory_.cells().begin(), memory_.cells().end()}};
    return true;
  }
  return !repeats_checkpoint(at) ||
         halt(Fault{FaultKind::endless, instruction.place, "this loop never ends; check the test that should end it"});
}

bool Interpreter::repeats_checkpoint(Address at) {
  if (at != checkpoint_.address) return false;
  const auto alike = [&](Value now, Value then, Need need) {
    ++steps_;
    return need == Need::nothing || now == then || (need == Need::kind && now.is_numeric() && then.is_numeric());
  };
  const std::span<const Need> needs = liveness_.registers(at);
  for (std::size_t k = 0; k < needs.size(); ++k) {
    if (!alike(memory_.variables()[k], checkpoint_.variables[k], needs[k])) return false;
  }
  return std::ranges::all_of(memory_.journal(), [&](const Memory::Change& change) {
    return alike(memory_.cells()[change.cell], checkpoint_.cells[change.cell],
                 liveness_.arrays(at)[change.cell / memory_.cards()]);
  });
}

void Interpreter::arrive_at_draw(Address at) {
  const Instruction& draw = code_.instructions[at];
  if (!is_single_number(draw.left, draw) || !is_single_number(draw.right, draw)) return;
  const Value low = memory_[draw.left];
  const Value high = memory_[draw.right];
  const bool is_small = low.kind == Kind::number && high.kind == Kind::number;
  if (is_small ? low.payload > high.payload : arithmetic_.to_integer(low) > arithmetic_.to_integer(high)) {
    halt(Fault{FaultKind::empty_range, draw.place,
               fmt::format("random({}, {}) draws from an empty range; the first bound must not exceed the second",
                           readable(arithmetic_.to_integer(low)), readable(arithmetic_.to_integer(high)))});
  } else if (std::int64_t span = 0; !is_small || __builtin_sub_overflow(high.payload, low.payload, &span)) {
    source_.refuse(draw.place, "a draw may have up to 2^63 values, each of 64 bits; draw from a smaller range");
  } else if (states_.depends_on_run(at)) {
    split_into_single_values();
  } else {
    stop_ = AtDraw{at};
  }
}

void Interpreter::arrive_at_end(Place place) {
  const std::span<const Value> deck = memory_.array(deck_array);
  std::vector<std::optional<std::size_t>> position_of(deck.size());
  Move move;
  steps_ += deck.size();
  for (std::size_t position = 0; position < deck.size(); ++position) {
    const Value value = deck[position];
    if (value.kind == Kind::forgotten) states_.read_forgotten(value);
    if (value.kind != Kind::card || position_of[value.payload]) {
      const std::string what = value.kind != Kind::card
                                   ? "a number, not a card"
                                   : fmt::format("the same card as a[{}]", *position_of[value.payload] + code_.origin);
      halt(Fault{FaultKind::card_lost, place,
                 fmt::format("a card is lost: a[{}] ends with {}; keep a card somewhere before writing over it, or "
                             "use swap",
                             position + code_.origin, what)});
      return;
    }
    position_of[value.payload] = position;
    if (std::cmp_not_equal(value.payload, position))
      move.push_back({static_cast<Slot>(position), static_cast<Slot>(value.payload)});
  }
  stop_ = AtEnd{std::move(move)};
}

bool Interpreter::split_into_single_values() {
  arithmetic_.need_single_values();
  return halt(arithmetic_.split());
}

bool Interpreter::halt(Stop stop) {
  stop_ = std::move(stop);
  return false;
}

void Interpreter::report_work() {
  constexpr std::uint64_t steps_to_set_out = 10;
  outcomes_->spend(steps_to_set_out + steps_ - std::exchange(reported_steps_, steps_), arithmetic_.take_bytes());
}

void Interpreter::reject_card(Place place) const {
  source_.fail(place, "this uses the value of a card; a card can only be copied, or told from a number with == or !=");
}

}  // namespace shuffleproof::language
