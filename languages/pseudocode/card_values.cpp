#include "languages/pseudocode/card_values.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "enumerate/graph/machine.hpp"

namespace shuffleproof::language {

CardValues::CardValues(const Code& code, int cards)
    : code_(code), class_in_(cards), class_of_(cards), ranges_{{1, cards}} {
  // A program that only takes cards from its deck makes none. That must hold also on a path that takes none.
  const auto has = [&](Opcode opcode) {
    return std::ranges::any_of(
        code.instructions, [&](const Instruction& each) { return each.opcode == opcode && each.array == deck_array; });
  };
  if (has(Opcode::load) && !has(Opcode::store)) numbering_ = Numbering::surely_from_one;
}

std::span<Slot> CardValues::classes_to_fill(Address at) {
  known_ = are_kept_at(at) ? Known::classes : Known::nothing;
  return std::span(class_in_).first(known_ == Known::classes ? class_in_.size() : 0);
}

void CardValues::guess_numbering_from_zero() {
  if (numbering_ != Numbering::from_one) return;
  numbering_ = Numbering::guessed_from_zero;
  throw WrongGuess();
}

void CardValues::read_unnumbered_deck() {
  numbering_ = Numbering::surely_from_one;
  throw WrongGuess();
}

std::size_t CardValues::flag_for(std::size_t member) {
  const bool from_zero = set_numbering_ == Numbering::guessed_from_zero;
  if (from_zero ? member == class_of_.size() : member == 0 && set_numbering_ == Numbering::from_one) {
    set_numbering_ = from_zero ? Numbering::surely_from_one : Numbering::guessed_from_zero;
    throw WrongGuess();
  }
  return from_zero ? member : member - 1;
}

std::int64_t CardValues::value_in(Slot slot, Address at) {
  if (is_at_start()) return value_at_start(slot);
  const Range range = ranges_[class_in_[slot]];
  if (known_ == Known::nothing || range.least != range.greatest) refine(at, nullptr);
  return range.least;
}

Slot CardValues::slot_of(std::int64_t value, Address at) {
  if (is_at_start()) return slot_at_start(value);
  const Slot wanted = class_of_[value - 1];
  if (known_ == Known::nothing || ranges_[wanted].least != ranges_[wanted].greatest) refine(at, nullptr);
  return static_cast<Slot>(std::ranges::find(class_in_, wanted) - class_in_.begin());
}

// A comparison changes only at its number, so three values of the class tell whether it is the same for all.
std::int64_t CardValues::value_that_compares_alike(Slot slot, std::int64_t number, const Comparison& holds,
                                                   Address at) {
  if (is_at_start()) return value_at_start(slot);
  const bool has_class = known_ == Known::classes;
  const Range range = has_class ? ranges_[class_in_[slot]] : Range{1, std::ssize(class_of_)};
  const bool may_be_number =
      names_a_card(Value::of(number)) && (!has_class || class_of_[number - 1] == class_in_[slot]);
  const bool answer = holds(range.least);
  if (holds(range.greatest) != answer || (may_be_number && holds(number) != answer)) refine(at, &holds);
  return range.least;
}

void CardValues::refine(Address at, const Comparison* holds) {
  // An instruction that asks twice is in a loop over the cards, and would start the exploring again for each.
  constexpr std::size_t most_partial_splits = 3;
  if (askers_.size() >= most_partial_splits || std::ranges::count(askers_, at) > 0) holds = nullptr;
  askers_.push_back(at);

  std::map<std::pair<Slot, std::int64_t>, Slot> new_classes;
  ranges_.clear();
  for (std::int64_t value = 1; value <= std::ssize(class_of_); ++value) {
    Slot& its_class = class_of_[value - 1];
    const std::int64_t answer = holds != nullptr ? static_cast<std::int64_t>((*holds)(value)) : value;
    its_class = new_classes.try_emplace({its_class, answer}, static_cast<Slot>(ranges_.size())).first->second;
    if (its_class == ranges_.size()) ranges_.push_back({value, value});
    ranges_[its_class].greatest = value;
  }

  // The asker can be reached from anywhere before it, and from the rest of each loop that starts there.
  kept_below_ = std::max(kept_below_, at + 1);
  for (Address from = kept_below_; from < code_.instructions.size(); ++from) {
    const Instruction& instruction = code_.instructions[from];
    const bool jumps = instruction.opcode == Opcode::jump || instruction.opcode == Opcode::jump_unless;
    if (jumps && instruction.target < kept_below_) kept_below_ = from + 1;
  }
  throw WrongGuess();
}

}  // namespace shuffleproof::language
