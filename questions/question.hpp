// A question about the result of a shuffle, and its value for one result.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "languages/pseudocode/syntax.hpp"

namespace shuffleproof {

// A question at one size. Its positions count from 0, whatever the shuffle's do.
class Question {
 public:
  struct Part {
    syntax::Operator op = syntax::Operator::number;  // never `count`, which becomes a sum of conditions
    std::int64_t number = 0;                         // for a variable, and for what binds it: how deeply that is nested
    std::vector<Part> operands;
    Place place;
    bool reads_deck = false;
    std::uint64_t variables = 0;  // the bit_of each variable that it names
  };
  static std::uint64_t bit_of(std::int64_t variable) { return std::uint64_t{1} << (variable % 64); }

  // The text is an expression, or the name of one. The result holds `size` of the cards. Throws InputError, or
  // Undecided past a limit.
  Question(std::string_view text, int cards, int size);

  int cards() const { return cards_; }
  int size() const { return size_; }
  const Part& root() const { return root_; }
  std::size_t variables() const { return variables_; }
  bool is_condition() const;

  [[noreturn]] void fail(Place place, std::string_view cause, std::string_view remedy) const;
  [[noreturn]] void refuse(Place place, std::string_view cause, std::string_view remedy) const;
  [[noreturn]] void refuse_size(Place place) const;

  // Each throws Undecided if the result does not fit 64 bits.
  std::int64_t add(std::int64_t left, std::int64_t right, Place place) const {
    if (__builtin_add_overflow(left, right, &left)) refuse_size(place);
    return left;
  }
  std::int64_t multiply(std::int64_t left, std::int64_t right, Place place) const {
    if (__builtin_mul_overflow(left, right, &left)) refuse_size(place);
    return left;
  }

 private:
  Part compile(const syntax::Expression& expression, std::vector<std::string>& bound);

  std::string text_;
  bool is_named_ = false;  // the places in its text then mean nothing to the user
  int cards_;
  int size_;
  std::size_t variables_ = 0;
  Part root_;
};

// Works out parts of a question, for a result of which only some cards need have been placed.
class Evaluator {
 public:
  explicit Evaluator(const Question& question);

  // Both count from 0. A position past the result is no place in it.
  void put(Slot card, Slot position);
  void remove(Slot card, Slot position);

  std::int64_t& variable(std::int64_t index) { return variables_[index]; }
  std::span<std::int64_t> variables() { return variables_; }

  // Throws InputError where the question has no value, and Undecided past a limit.
  std::int64_t evaluate(const Question::Part& node) {
    turns_ = 0;
    return value(node);
  }

  // Of all the quantifiers in the last evaluation.
  std::uint64_t turns() const { return turns_; }

 private:
  std::int64_t value(const Question::Part& node);
  std::int64_t operand(const Question::Part& node, std::size_t index);
  std::int64_t quantify(const Question::Part& node);
  std::int64_t compute(const Question::Part& node, std::int64_t left, std::int64_t right) const;
  std::int64_t power(const Question::Part& node, std::int64_t base, std::int64_t exponent) const;

  const Question& question_;
  std::vector<std::int64_t> card_at_;   // its value; where none is placed, a number that no question can spell
  std::vector<std::int64_t> place_of_;  // n for a card that is not in the result
  std::vector<std::int64_t> variables_;
  std::uint64_t turns_ = 0;
};

}  // namespace shuffleproof
