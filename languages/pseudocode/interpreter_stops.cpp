// What the interpreter checks when a run comes to a draw, or to its end.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "languages/pseudocode/interpreter.hpp"
#include "support/numbers.hpp"

namespace shuffleproof::language {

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
  } else if (const auto drawn = postpones_draws ? std::nullopt : states_.needed_drawn_number(at)) {
    split_into_single_values(*drawn);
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
    if (value.kind == Kind::drawn && !split_into_single_values(value)) return;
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

}  // namespace shuffleproof::language
