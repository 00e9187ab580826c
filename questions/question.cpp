#include "questions/question.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "languages/pseudocode/arithmetic.hpp"
#include "languages/pseudocode/parser.hpp"
#include "languages/pseudocode/source_text.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"
#include "support/unicode.hpp"

namespace shuffleproof {
namespace {

using syntax::Operator;
using Part = Question::Part;

constexpr std::string_view option = "--of";
constexpr std::int64_t no_card = INT64_MIN;

// In each, {0} stands for the last position.
struct NamedQuestion {
  std::string_view name;
  const char* expression;
};
constexpr NamedQuestion named_questions[] = {{"fixed-points", "count(i = 0 to {0}: a[i] == i + 1)"},
                                             {"inversions", "sum(j = 1 to {0}: count(i = 0 to j - 1: a[i] > a[j]))"},
                                             {"records", "count(j = 0 to {0}: all(i = 0 to j - 1: a[i] < a[j]))"}};

bool gives_truth(Operator op) {
  return (op >= Operator::equal && op <= Operator::logical_or) || op == Operator::logical_not || op == Operator::all ||
         op == Operator::any;
}

}  // namespace

Question::Question(std::string_view text, int cards, int size) : cards_(cards), size_(size) {
  for (std::size_t at = 0; at < text.size();) {
    const auto stands_here = [&](std::string_view name) {
      const std::size_t end = at + name.size();
      return in_lower_case(text.substr(at, name.size())) == name && (at == 0 || !is_name_letter(text[at - 1])) &&
             (end == text.size() || !is_name_letter(text[end]));
    };
    const auto* named = std::ranges::find_if(named_questions, stands_here, &NamedQuestion::name);
    if (named == std::end(named_questions)) {
      text_ += text[at++];
      continue;
    }
    text_ += fmt::format(fmt::runtime(named->expression), size - 1);
    at += named->name.size();
    is_named_ = true;
  }
  std::vector<std::string> bound;
  root_ = compile(parse_question(option, text_), bound);
}

bool Question::is_condition() const { return gives_truth(root_.op); }

Part Question::compile(const syntax::Expression& expression, std::vector<std::string>& bound) {
  Part node{.op = expression.op,
            .place = expression.place,
            .reads_deck = expression.op == Operator::cell || expression.op == Operator::place};
  if (node.op == Operator::number) {
    if (!expression.number.fits_slong_p()) refuse_size(node.place);
    node.number = expression.number.get_si();
  } else if (node.op == Operator::variable && expression.name == "n") {
    node = {.number = cards_, .place = node.place};
  } else if (node.op == Operator::variable) {
    node.number = bound.rend() - std::find(bound.rbegin(), bound.rend(), expression.name) - 1;
    node.variables = bit_of(node.number);
  }
  for (const syntax::Expression& operand : expression.operands) {
    const bool is_body = node.operands.size() == 2;
    if (is_body) {
      node.number = std::ssize(bound);
      bound.push_back(expression.name);
      variables_ = std::max(variables_, bound.size());
    }
    Part part = compile(operand, bound);
    if (is_body) bound.pop_back();
    node.reads_deck |= part.reads_deck;
    node.variables |= part.variables;
    if (is_body && node.op == Operator::count && !gives_truth(part.op)) {
      part = {Operator::not_equal, 0, {part, Part{}}, part.place, part.reads_deck, part.variables};
    }
    node.operands.push_back(std::move(part));
  }
  if (node.op == Operator::count) node.op = Operator::sum;
  return node;
}

void Question::fail(Place place, std::string_view cause, std::string_view remedy) const {
  SourceText{option, text_}.fail(place, cause, remedy);
}

void Question::refuse(Place place, std::string_view cause, std::string_view remedy) const {
  SourceText{option, text_}.refuse(is_named_ ? Place{} : place, cause, remedy);
}

void Question::refuse_size(Place place) const {
  refuse(place, "this number has more than 63 bits, which is the limit in a question", "keep numbers smaller");
}

Evaluator::Evaluator(const Question& question)
    : question_(question),
      card_at_(question.size(), no_card),
      place_of_(question.cards(), question.cards()),
      variables_(question.variables()) {}

void Evaluator::put(Slot card, Slot position) {
  if (position >= card_at_.size()) return;
  card_at_[position] = card + 1;
  place_of_[card] = position;
}

void Evaluator::remove(Slot card, Slot position) {
  if (position < card_at_.size()) card_at_[position] = no_card;
  place_of_[card] = question_.cards();
}

// Most operands are leaves, which are not worth a call.
inline std::int64_t Evaluator::operand(const Part& node, std::size_t index) {
  const Part& part = node.operands[index];
  return part.op == Operator::number     ? part.number
         : part.op == Operator::variable ? variables_[part.number]
                                         : value(part);
}

std::int64_t Evaluator::value(const Part& node) {
  switch (node.op) {
    case Operator::number:
      return node.number;
    case Operator::variable:
      return variables_[node.number];
    case Operator::cell: {
      const std::int64_t position = operand(node, 0);
      if (position >= 0 && position < question_.size()) return card_at_[position];
      question_.fail(node.place, fmt::format("a[{}] is outside the result", position),
                     fmt::format("in a question, positions run from 0 to {}", question_.size() - 1));
    }
    case Operator::place: {
      const std::int64_t card = operand(node, 0);
      if (card >= 1 && card <= question_.cards()) return place_of_[card - 1];
      question_.fail(node.place, fmt::format("there is no card {}", card),
                     fmt::format("the cards are 1..{}", question_.cards()));
    }
    case Operator::negate:
      return question_.multiply(operand(node, 0), -1, node.place);
    case Operator::logical_not:
      return operand(node, 0) == 0 ? 1 : 0;
    case Operator::logical_and:
      return operand(node, 0) != 0 && operand(node, 1) != 0 ? 1 : 0;
    case Operator::logical_or:
      return operand(node, 0) != 0 || operand(node, 1) != 0 ? 1 : 0;
    case Operator::sum:
    case Operator::all:
    case Operator::any:
      return quantify(node);
    default:
      break;
  }
  const std::int64_t left = operand(node, 0);
  const std::int64_t right = operand(node, 1);
  std::int64_t result = 0;
  return language::Arithmetic::compute_small(node.op, left, right, result) ? result : compute(node, left, right);
}

std::int64_t Evaluator::quantify(const Part& node) {
  const std::int64_t first = operand(node, 0);
  const std::int64_t end = question_.add(operand(node, 1), 1, node.place);
  std::int64_t sum = 0;
  for (std::int64_t index = first; index < end; ++index) {
    if (++turns_ > limits::question_turns) {
      question_.refuse(node.place,
                       fmt::format("this takes more than {} for one deck, which is the limit",
                                   counted(limits::question_turns, "turn")),
                       "use shorter ranges");
    }
    variables_[node.number] = index;
    const std::int64_t term = operand(node, 2);
    if (node.op == Operator::sum) {
      sum = question_.add(sum, term, node.place);
    } else if ((term != 0) == (node.op == Operator::any)) {
      return term != 0 ? 1 : 0;
    }
  }
  return node.op == Operator::all ? 1 : sum;
}

// What Arithmetic::compute_small leaves: overflow, the rarer operators, and a divisor that is not positive.
std::int64_t Evaluator::compute(const Part& node, std::int64_t left, std::int64_t right) const {
  if (node.op == Operator::power) return power(node, left, right);
  if (node.op == Operator::add || node.op == Operator::subtract || node.op == Operator::multiply)
    question_.refuse_size(node.place);
  if (right == 0) question_.fail(node.place, "this divides by zero for some deck", "test the divisor first");
  const std::int64_t quotient = right == -1 ? question_.multiply(left, -1, node.place) : left / right;
  const std::int64_t remainder = left - quotient * right;
  const bool rounds_down = (node.op == Operator::modulo || node.op == Operator::floor_divide) && remainder != 0 &&
                           (remainder < 0) != (right < 0);
  if (node.op == Operator::divide || node.op == Operator::floor_divide) return rounds_down ? quotient - 1 : quotient;
  return rounds_down ? remainder + right : remainder;
}

std::int64_t Evaluator::power(const Part& node, std::int64_t base, std::int64_t exponent) const {
  if (base == 1 || base == -1) return exponent % 2 == 0 ? 1 : base;
  if (exponent < 0)
    question_.fail(node.place, "a negative exponent gives no whole number", "keep the exponent at 0 or above");
  std::int64_t result = 1;
  for (; exponent > 0 && result != 0; --exponent) result = question_.multiply(result, base, node.place);
  return result;
}

}  // namespace shuffleproof
