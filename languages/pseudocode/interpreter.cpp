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
      if (observer != nullptr) {
        observer->rearrange(instruction);
        if (instruction.opcode == Opcode::riffle) at = instruction.target;
        return true;
      }
      if (instruction.opcode == Opcode::sort) sort(instruction);
      return instruction.opcode != Opcode::move || move(instruction);
    case Opcode::jump:
      return jump(at, instruction);
    case Opcode::jump_unless: {
      std::optional<Value> condition = memory_[instruction.left];
      if (condition->kind == Kind::card) return true;  // no card has the value 0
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
  if (memory_[source].kind != Kind::unset) return true;
  return halt(Fault{FaultKind::never_set, instruction.place,
                    fmt::format("{} is read but was never set", code_.variables[source]), "give it a value first"});
}

Value Interpreter::as_number(Value value, const Instruction& instruction) {
  if (value.kind != Kind::card) return value;
  return Value::of(values_.value_in(static_cast<Slot>(value.payload), address_of(instruction)));
}

std::optional<Value> Interpreter::single_number(Register source, const Instruction& instruction) {
  if (!is_set(source, instruction) || (memory_[source].kind == Kind::drawn && !split_into_single_values()))
    return std::nullopt;
  return as_number(memory_[source], instruction);
}

inline bool Interpreter::store(const Instruction& instruction) {
  const std::optional<std::size_t> cell = cell_at(instruction.left, instruction);
  if (!cell || !is_set(instruction.right, instruction)) return false;
  const Value stored = memory_[instruction.right];
  const Value value = observer != nullptr ? observer->write(*cell, stored) : stored;
  if (value.kind == Kind::drawn) return split_into_single_values();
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

inline bool Interpreter::compute(const Instruction& instruction) {
  const Value left = memory_[instruction.left];
  const Value right = memory_[instruction.right];
  if (std::int64_t small = 0; left.kind == Kind::number && right.kind == Kind::number &&
                              Arithmetic::compute_small(instruction.op, left.payload, right.payload, small)) {
    memory_[instruction.result] = Value::of(small);
    return true;
  }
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
    if (other.kind == Kind::drawn) return split_into_single_values();
    if (observer != nullptr && other.kind == Kind::number && (op == Operator::equal || op == Operator::not_equal)) {
      if (const std::optional<bool> is_it = observer->has_value(static_cast<Slot>(card.payload), other.payload)) {
        memory_[instruction.result] = Value::of(*is_it == (op == Operator::equal));
        return true;
      }
    }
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

inline std::optional<std::size_t> Interpreter::cell_at(Register index, const Instruction& instruction) {
  std::optional<Value> value = memory_[index];
  if (value->kind != Kind::number) value = single_number(index, instruction);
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
  std::vector<Value> keys;
  for (const Value& key : memory_.array(instruction.keys)) {
    if (key.is_left_out()) states_.read_left_out(key);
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
}

inline bool Interpreter::jump(Address& at, const Instruction& instruction) {
  const bool is_backward = instruction.target < at;
  at = instruction.target;
  if (!is_backward) return true;
  constexpr std::uint64_t steps_between_reports = 1 << 16;
  if (steps_ - reported_steps_ > steps_between_reports) {
    report_work();
    if (steps_ > limits::steps_between_draws) {
      throw Undecided(Problem{.place = instruction.place,
                              .cause = fmt::format("this loop ran {} without a draw or an end, which is the limit",
                                                   counted(limits::steps_between_draws, "step")),
                              .remedy = "check the test that ends it"});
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

void Interpreter::arrive_at_draw(Address at) {
  const Instruction& draw = code_.instructions[at];
  const std::optional<Value> first = single_number(draw.left, draw);
  const std::optional<Value> last = first ? single_number(draw.right, draw) : std::nullopt;
  if (!first || !last) return;
  const Value low = *first;
  const Value high = *last;
  // A bound that was a card is now its value. No constant is a card, so none is changed.
  memory_[draw.left] = low;
  memory_[draw.right] = high;
  const bool is_small = low.kind == Kind::number && high.kind == Kind::number;
  if (is_small ? low.payload > high.payload : arithmetic_.to_integer(low) > arithmetic_.to_integer(high)) {
    halt(Fault{FaultKind::empty_range, draw.place,
               fmt::format("random({}, {}) draws from an empty range", readable(arithmetic_.to_integer(low)),
                           readable(arithmetic_.to_integer(high))),
               "the first bound must not exceed the second"});
  } else if (std::int64_t span = 0; !is_small || __builtin_sub_overflow(high.payload, low.payload, &span)) {
    source_.refuse(draw.place, "a draw may have up to 2^63 values, each of 64 bits", "draw from a smaller range");
  } else if (states_.depends_on_run(at)) {
    split_into_single_values();
  } else {
    stop_ = AtDraw{at};
  }
}

void Interpreter::arrive_at_end(const Instruction& end) {
  std::size_t first = end.array * memory_.cards();
  std::size_t size = memory_.cards();
  if (end.opcode == Opcode::end_slice) {
    const std::optional<Value> low = single_number(end.left, end);
    const std::optional<Value> high = low ? single_number(end.right, end) : std::nullopt;
    if (!low || !high) return;
    if (arithmetic_.to_integer(*high) < arithmetic_.to_integer(*low)) {
      source_.refuse(end.place, "this can return no card at all", "a sample has a fixed size of at least 1");
    }
    const std::optional<std::size_t> from = cell_at(end.left, end);
    const std::optional<std::size_t> to = from ? cell_at(end.right, end) : std::nullopt;
    if (!from || !to) return;
    first = *from;
    size = *to - *from + 1;
  }
  if (take_) {
    const std::size_t taken = *take_ < 0 ? 0 - static_cast<std::size_t>(*take_) : static_cast<std::size_t>(*take_);
    if (taken > size) {
      source_.fail(end.place, fmt::format("--take asks for {}, but the result has {}", counted(taken, "card"), size),
                   "take fewer");
    }
    if (*take_ < 0) first += size - taken;
    size = taken;
  }
  deliver(end, first, size);
}

// The cells must hold different cards. A number from 1 to n is the card of that value.
void Interpreter::deliver(const Instruction& end, std::size_t first_cell, std::size_t size) {
  const std::span<const Value> cells = memory_.cells().subspan(first_cell, size);
  const auto name_of = [&](std::size_t place) {
    return fmt::format("{}[{}]", code_.arrays[end.array], (first_cell + place) % memory_.cards() + code_.origin);
  };
  const auto lose = [&](std::size_t place, const std::string& content) {
    const bool is_whole = size == memory_.cards();
    halt(Fault{FaultKind::card_lost, end.place,
               fmt::format("{}: {} ends with {}", is_whole ? "a card is lost" : "the sample is short of a card",
                           name_of(place), content),
               is_whole ? "keep a card somewhere before writing over it, or use swap"
                        : "give each of its places a card of its own"});
  };
  steps_ += memory_.cards();
  if (observer != nullptr) observer->read(first_cell, size);
  for (const Value value : cells) {
    if (value.kind == Kind::passed) passed_.keep(first_cell, size);
    if (value.is_left_out()) states_.read_left_out(value);
  }
  // In a deck of one card, a lone 0 is more likely an empty cell.
  const bool may_be_card = memory_.cards() > 1 || end.opcode == Opcode::end_slice;
  if (may_be_card && std::ranges::count(cells, Value::of(0)) == 1) values_.guess_numbering_from_zero();
  const bool zero_is_card = values_.counts_from_zero();

  for (std::size_t place = 0; place < size; ++place) {
    const Value value = cells[place];
    if (value.kind == Kind::card || values_.names_a_card(value) || (zero_is_card && value == Value::of(0))) continue;
    return lose(place, fmt::format("the number {}, and the cards are {}", readable(arithmetic_.to_integer(value)),
                                   values_.counts_from_zero() ? "0..n-1" : "1..n"));
  }
  std::vector<Slot> slots(size);
  std::vector<std::optional<std::size_t>> place_of(memory_.cards());
  std::optional<std::size_t> zero;
  for (std::size_t place = 0; place < size; ++place) {
    const Value value = cells[place];
    const bool is_zero = value == Value::of(0);
    if (!is_zero)
      slots[place] =
          value.kind == Kind::card ? static_cast<Slot>(value.payload) : values_.slot_of(value.payload, address_of(end));
    if (const auto earlier = std::exchange(is_zero ? zero : place_of[slots[place]], place))
      return lose(place, "the same card as " + name_of(*earlier));
  }
  // A whole deck leaves the 0 one slot, so no state need know which that is.
  if (zero && size < memory_.cards())
    slots[*zero] = values_.slot_of(static_cast<std::int64_t>(memory_.cards()), address_of(end));
  else if (zero)
    slots[*zero] = static_cast<Slot>(std::ranges::find(place_of, std::optional<std::size_t>()) - place_of.begin());
  stop_ = AtEnd{move_to_front(slots, static_cast<int>(memory_.cards())), static_cast<int>(size)};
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

}  // namespace shuffleproof::language
