#include "languages/pseudocode/interpreter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "enumerate/reductions/watched_machine.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof::language {

using syntax::Operator;

namespace {

constexpr std::uint64_t steps_between_reports = 1 << 16;
// Ordinary loops are over before it is worth looking for a repeat.
constexpr std::uint64_t first_checkpoint = 1 << 12;

}  // namespace

Interpreter::Interpreter(const SourceText& source, const Code& code, const Liveness& liveness, int cards,
                         std::optional<std::int64_t> take)
    : source_(source),
      code_(code),
      liveness_(liveness),
      take_(take),
      memory_(code, cards),
      values_(code, cards),
      passed_(code, liveness, memory_, take.has_value()),
      states_(liveness, memory_, values_, passed_) {
  for (Register k = 0; k < std::ssize(code.constants); ++k)
    memory_[-1 - k] = arithmetic_.from_integer(code.constants[k]);
  memory_[cards_register] = Value::of(cards);
}

Stop Interpreter::run(Address from, Outcomes& outcomes) {
  outcomes_ = &outcomes;
  steps_ = reported_steps_ = turns_ = 0;
  last_read_array_ = deck_array;
  if (observer != nullptr) observer->begin_run();
  Address at = from;
  stopped_at_once_ = true;
  for (; execute(at); stopped_at_once_ = false) ++steps_;
  stopped_at_ = at - 1;
  report_work();
  return std::move(stop_);
}

[[gnu::always_inline]] inline bool Interpreter::execute(Address& at) {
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
      if (observer != nullptr) observer->read(*cell, 1);
      const Value value = memory_.cells()[*cell];
      if (value.is_left_out()) states_.read_left_out(value);
      memory_[instruction.result] = value;
      last_read_array_ = instruction.array;
      return true;
    }
    case Opcode::store:
      return store(instruction);
    case Opcode::move:
    case Opcode::sort:
    case Opcode::riffle:
      if (observer == nullptr) return rearrange(instruction);
      observer->rearrange(instruction);
      if (instruction.opcode == Opcode::riffle) at = instruction.target;
      return true;
    case Opcode::jump:
      return jump(at, instruction);
    case Opcode::jump_unless: {
      std::optional<Value> condition = memory_[instruction.left];
      if (condition->kind == Kind::card) {
        const bool is_zero =
            observer != nullptr && observer->has_value(static_cast<Slot>(condition->payload), 0) == true;
        return !is_zero || jump(at, instruction);
      }
      if (condition->kind != Kind::number) {
        if (!is_set(instruction.left, instruction)) return false;
        condition = compute(Operator::not_equal, *condition, Value::of(0), instruction.place);
      }
      return condition && (condition->payload != 0 || jump(at, instruction));
    }
    case Opcode::draw:
      arrive_at_draw(at - 1);
      return false;
    case Opcode::end:
    case Opcode::end_slice:
      arrive_at_end(instruction);
      return false;
  }
  return false;
}

inline bool Interpreter::is_set(Register source, const Instruction& instruction) {
  return memory_[source].kind != Kind::unset || report_unset(source, instruction);
}

[[gnu::noinline]] bool Interpreter::report_unset(Register source, const Instruction& instruction) {
  return halt(Fault{FaultKind::never_set, instruction.place,
                    fmt::format("{} is read but was never set", code_.variables[source]), "give it a value first"});
}

Value Interpreter::as_number(Value value, const Instruction& instruction) {
  if (value.kind != Kind::card) return value;
  return Value::of(values_.value_in(static_cast<Slot>(value.payload), address_of(instruction)));
}

std::optional<Value> Interpreter::single_number(Register source, const Instruction& instruction) {
  const Value value = memory_[source];
  if (!is_set(source, instruction) || (value.kind == Kind::drawn && !split_into_single_values(value)))
    return std::nullopt;
  return as_number(value, instruction);
}

[[gnu::always_inline]] inline bool Interpreter::store(const Instruction& instruction) {
  const std::optional<std::size_t> cell = cell_at(instruction.left, instruction);
  if (!cell || !is_set(instruction.right, instruction)) return false;
  const Value stored = memory_[instruction.right];
  const Value value = observer != nullptr ? observer->write(*cell, stored) : stored;
  if (value.kind == Kind::drawn && !postpones_draws) return split_into_single_values(value);
  if (value.kind == Kind::card && last_read_array_ != instruction.array) {
    // A card that is copied back from another array belongs here again, even if it never left.
    memory_.renew(*cell, value);
  } else if (values_.is_at_start() && code_.is_result[instruction.array] && values_.names_a_card(value)) {
    // A program that lays out the numbers 1..n has laid out the cards, whose order is no part of a state.
    memory_.renew(*cell, {Kind::card, values_.slot_at_start(value.payload)});
  } else {
    memory_.write(*cell, value);
  }
  return true;
}

[[gnu::always_inline]] inline bool Interpreter::compute(const Instruction& instruction) {
  const Value left = memory_[instruction.left];
  const Value right = memory_[instruction.right];
  if (std::int64_t small = 0; left.kind == Kind::number && right.kind == Kind::number &&
                              Arithmetic::compute_small(instruction.op, left.payload, right.payload, small)) {
    memory_[instruction.result] = Value::of(small);
    return true;
  }
  return compute_slowly(instruction);
}

bool Interpreter::compute_slowly(const Instruction& instruction) {
  const Value left = memory_[instruction.left];
  const Value right = memory_[instruction.right];
  if (!is_set(instruction.left, instruction) || !is_set(instruction.right, instruction)) return false;
  if (left.kind == Kind::card || right.kind == Kind::card) return compute_with_card(instruction);
  const std::optional<Value> result = compute(instruction.op, left, right, instruction.place);
  if (result) memory_[instruction.result] = *result;
  return result.has_value();
}

// Asks as little about the card's value as the result needs, since what is asked must be kept in the states.
bool Interpreter::compute_with_card(const Instruction& instruction) {
  Value left = memory_[instruction.left];
  Value right = memory_[instruction.right];
  const Operator op = instruction.op;
  const Address at = address_of(instruction);
  const bool compares = op >= Operator::equal && op <= Operator::greater_equal;
  const bool cannot_fault = compares || op == Operator::add || op == Operator::subtract || op == Operator::multiply;
  if (cannot_fault && liveness_.registers(at + 1)[instruction.result] != Need::value) {
    left = right = Value::of(0);
  } else if (left.kind == right.kind && (op == Operator::equal || op == Operator::not_equal)) {
    left.kind = right.kind = Kind::number;  // two cards are equal just if their slots are
  } else if (compares && left.kind != right.kind) {
    const bool card_first = left.kind == Kind::card;
    Value& card = card_first ? left : right;
    const Value other = card_first ? right : left;
    if (other.kind == Kind::drawn) return split_into_single_values(other);
    if (observer != nullptr && other.kind == Kind::number && (op == Operator::equal || op == Operator::not_equal)) {
      if (const std::optional<bool> is_it = observer->has_value(static_cast<Slot>(card.payload), other.payload)) {
        memory_[instruction.result] = Value::of(*is_it == (op == Operator::equal));
        return true;
      }
    }
    // Only for an observer is the number 0 a card, and the classes of values know nothing of that.
    if (observer != nullptr && values_.counts_from_zero()) throw NotReducible();
    const auto holds = [&](std::int64_t value) {
      std::int64_t answer = 0;
      Arithmetic::compute_small(op, card_first ? value : other.payload, card_first ? other.payload : value, answer);
      return answer != 0;
    };
    // Every card is on the same side of a big number.
    card = Value::of(other.kind == Kind::big ? 1
                                             : values_.value_that_compares_alike(static_cast<Slot>(card.payload),
                                                                                 other.payload, holds, at));
  }
  const std::optional<Value> result =
      compute(op, as_number(left, instruction), as_number(right, instruction), instruction.place);
  if (result) memory_[instruction.result] = *result;
  return result.has_value();
}

std::optional<Value> Interpreter::compute(Operator op, Value left, Value right, Place place) {
  if (std::int64_t small = 0; left.kind == Kind::number && right.kind == Kind::number &&
                              Arithmetic::compute_small(op, left.payload, right.payload, small)) {
    return Value::of(small);
  }
  const std::optional<Value> result = arithmetic_.compute(op, left, right);
  steps_ += arithmetic_.take_steps();
  if (result) return result;
  switch (arithmetic_.obstacle()) {
    case Obstacle::split:
      halt(arithmetic_.split());
      break;
    case Obstacle::division_by_zero:
      halt(Fault{FaultKind::division_by_zero, place, "this divides by zero", "check the divisor's range"});
      break;
    case Obstacle::negative_exponent:
      source_.fail(place, "a negative exponent gives no whole number", "keep the exponent at 0 or above");
    case Obstacle::too_large:
      source_.refuse(
          place, fmt::format("this number has more than {}, which is the limit", counted(limits::number_bits, "bit")),
          "keep numbers smaller");
  }
  return std::nullopt;
}

std::optional<std::size_t> Interpreter::cell_at_slowly(Register index, const Instruction& instruction) {
  const std::optional<Value> value = single_number(index, instruction);
  if (!value) return std::nullopt;
  std::size_t offset = static_cast<std::size_t>(value->payload) - static_cast<std::size_t>(code_.origin);
  if (instruction.names_a_member && value->kind == Kind::number) offset = values_.flag_for(offset + 1);
  if (value->kind == Kind::number && offset < memory_.cards()) return instruction.array * memory_.cards() + offset;
  halt(Fault{FaultKind::out_of_bounds, instruction.place,
             fmt::format("{}[{}] is outside the array", code_.arrays[instruction.array],
                         readable(arithmetic_.to_integer(*value))),
             fmt::format("keep the index within {}..{}", code_.origin, memory_.cards() - 1 + code_.origin)});
  return std::nullopt;
}

inline bool Interpreter::jump(Address& at, const Instruction& instruction) {
  const bool is_backward = instruction.target < at;
  at = instruction.target;
  if (!is_backward) return true;
  return (++turns_ < first_checkpoint && steps_ - reported_steps_ <= steps_between_reports) ||
         check_loop(at, instruction);
}

bool Interpreter::check_loop(Address at, const Instruction& instruction) {
  if (steps_ - reported_steps_ > steps_between_reports) {
    report_work();
    if (steps_ > limits::steps_between_draws) {
      throw Undecided(Problem{.place = instruction.place,
                              .cause = fmt::format("this loop ran {} without a draw or an end, which is the limit",
                                                   counted(limits::steps_between_draws, "step")),
                              .remedy = "check the test that ends it"});
    }
  }
  if (turns_ < first_checkpoint) return true;
  if (std::has_single_bit(turns_)) {
    checkpoint_ = {
        at, {memory_.variables().begin(), memory_.variables().end()}, {memory_.cells().begin(), memory_.cells().end()}};
    return true;
  }
  return !repeats_checkpoint(at) || halt(Fault{FaultKind::endless, instruction.place, "this loop never ends",
                                               "check the test that should end it"});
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

bool Interpreter::split_into_single_values(Value drawn) { return halt(arithmetic_.into_single_values(drawn)); }

bool Interpreter::halt(Stop stop) {
  stop_ = std::move(stop);
  return false;
}

void Interpreter::report_work() {
  constexpr std::uint64_t steps_to_set_out = 10;
  outcomes_->spend(steps_to_set_out + steps_ - std::exchange(reported_steps_, steps_), arithmetic_.take_bytes());
}

}  // namespace shuffleproof::language
