// What a state knows about the values of its cards. Card k has the value k, but a state that knew which card is in
// each slot would stand for one order only, so it knows no more than the program asks.
//
// This is abstraction refinement. The values fall into classes, at first a single one, and a state holds the class in
// each slot. When a program asks something that differs within a class, the class is split and exploring starts again.
// So a test for the ace multiplies the states by n, and arithmetic on cards by up to n!.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "languages/pseudocode/code.hpp"
#include "languages/pseudocode/value.hpp"

namespace shuffleproof::language {

class CardValues {
 public:
  CardValues(const Code& code, int cards);

  // Whether a state at this address holds classes: an instruction that asked for a value may still be ahead.
  bool are_kept_at(Address at) const { return at < kept_below_; }

  // Before the first draw, the cards are in their slots in order.
  void load_start() { known_ = Known::everything; }
  bool is_at_start() const { return known_ == Known::everything; }

  // For loading a state. Empty if it holds no classes.
  std::span<Slot> classes_to_fill(Address at);
  Slot class_in(Slot slot) const { return is_at_start() ? class_of_[value_at_start(slot) - 1] : class_in_[slot]; }

  bool names_a_card(Value value) const {
    return value.kind == Kind::number && value.payload >= 1 &&
           value.payload <= std::ssize(class_of_) - (counts_from_zero() ? 1 : 0);
  }
  Slot slot_at_start(std::int64_t value) const {
    return static_cast<Slot>((value - (counts_from_zero() ? 0 : 1)) % std::ssize(class_of_));
  }

  // A program that never looks at its deck may make the numbers 0..n-1, which are then its cards. The first is the
  // number 0 wherever it goes, and takes the slot of the value n, which no card has. Each call throws WrongGuess if it
  // changes the numbering.
  bool counts_from_zero() const { return numbering_ == Numbering::guessed_from_zero; }
  void guess_numbering_from_zero();
  [[noreturn]] void read_unnumbered_deck();

  // Where a set keeps the flag of this number: n or more if it has none. Sets hold 1..n, or else, on every path,
  // 0..n-1. Throws WrongGuess if it changes which.
  std::size_t flag_for(std::size_t member);

  // These throw WrongGuess if the loaded state does not know enough. `at` is the instruction that asks.
  std::int64_t value_in(Slot slot, Address at);
  Slot slot_of(std::int64_t value, Address at);

  // A value for which a comparison with the number comes out as it does for the card.
  using Comparison = std::function<bool(std::int64_t value)>;
  std::int64_t value_that_compares_alike(Slot slot, std::int64_t number, const Comparison& holds, Address at);

 private:
  enum class Known : std::uint8_t { nothing, classes, everything };
  enum class Numbering : std::uint8_t { from_one, guessed_from_zero, surely_from_one };
  struct Range {
    std::int64_t least;
    std::int64_t greatest;
  };

  std::int64_t value_at_start(Slot slot) const {
    return !counts_from_zero() ? slot + 1 : slot > 0 ? slot : std::ssize(class_of_);
  }

  // Without a comparison, each value gets a class of its own.
  [[noreturn]] void refine(Address at, const Comparison* holds);

  const Code& code_;
  Numbering numbering_ = Numbering::from_one;
  Numbering set_numbering_ = Numbering::from_one;
  Known known_ = Known::everything;
  std::vector<Slot> class_in_;   // for each slot of the loaded state
  std::vector<Slot> class_of_;   // for each value, less 1
  std::vector<Range> ranges_;    // of each class, which may have gaps
  std::vector<Address> askers_;  // the instructions that have caused a refinement
  Address kept_below_ = 0;
};

}  // namespace shuffleproof::language
