#include "proofs/claims/formula.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace shuffleproof {
namespace {

using syntax::Expression;
using syntax::Operator;

enum class Binding { sum, product, power, atom };

Binding binding_of(const Expression& expression) {
  switch (expression.op) {
    case Operator::number:
      return expression.number < 0 ? Binding::sum : Binding::atom;
    case Operator::add:
    case Operator::subtract:
    case Operator::negate:
      return Binding::sum;
    case Operator::multiply:
    case Operator::divide:
    case Operator::remainder:
      return Binding::product;
    default:
      return expression.op == Operator::variable ? Binding::atom : Binding::power;
  }
}

std::string operand(const Expression& expression, Binding least) {
  return binding_of(expression) >= least ? formula(expression) : bracketed(formula(expression));
}

// The sign is left out where a textbook would leave it out: "2n" and "n(n+1)", but "2^n * 3".
std::string product_formula(const Expression& left, const Expression& right) {
  const Expression& last = left.op == Operator::multiply ? left.operands[1] : left;
  const std::string second = operand(right, Binding::power);
  const bool ends_plainly = binding_of(last) == Binding::atom || binding_of(last) == Binding::sum;
  const bool is_joined = ends_plainly && right.op != Operator::factorial &&
                         (second[0] == '(' || (second[0] == 'n' && last.op == Operator::number));
  return operand(left, Binding::product) + (is_joined ? "" : " * ") + second;
}

}  // namespace

std::string bracketed(std::string_view text) {
  if (text.size() == 1 || std::ranges::all_of(text, [](unsigned char c) { return std::isdigit(c) != 0; })) {
    return std::string(text);
  }
  std::string tight(text);
  std::erase(tight, ' ');
  return "(" + tight + ")";
}

std::string formula(const Expression& expression) {
  const std::vector<Expression>& operands = expression.operands;
  switch (expression.op) {
    case Operator::number:
      return expression.number.get_str();
    case Operator::variable:
      return expression.name;
    case Operator::negate:
      return "-" + operand(operands[0], Binding::product);
    case Operator::factorial:
      return operand(operands[0], Binding::atom) + "!";
    case Operator::binomial:
      return "C" + bracketed(formula(operands[0]) + "," + formula(operands[1]));
    case Operator::power:
      return operand(operands[0], Binding::atom) + "^" + operand(operands[1], Binding::atom);
    case Operator::multiply:
      return product_formula(operands[0], operands[1]);
    case Operator::divide:
    case Operator::remainder:
      return operand(operands[0], Binding::product) + (expression.op == Operator::divide ? "/" : " % ") +
             operand(operands[1], Binding::power);
    default:
      return formula(operands[0]) + (expression.op == Operator::add ? " + " : " - ") +
             operand(operands[1], Binding::product);
  }
}

std::string formula(const std::vector<Multiple>& sum) {
  std::string text;
  for (const auto& [factor, what] : sum) {
    if (factor == 0) continue;
    text += text.empty() ? (factor < 0 ? "-" : "") : (factor < 0 ? " - " : " + ");
    if (what.empty() || abs(factor) != 1) {
      text += mpz_class(abs(factor)).get_str() + (what.empty() || what[0] == 'n' || what == "q" ? "" : " * ");
    }
    text += what;
  }
  return text.empty() ? "0" : text;
}

std::string formula(const kernel::ClosedForm& form) {
  const mpz_class denominator = kernel::common_denominator(form);
  std::vector<Multiple> sum;
  for (const auto& [monomial, factor] : form) {
    std::vector<std::string> factors;
    if (monomial.degree > 0) factors.push_back(monomial.degree == 1 ? "n" : fmt::format("n^{}", monomial.degree));
    if (monomial.base != 1) factors.push_back(bracketed(monomial.base.get_str()) + "^n");
    sum.push_back({mpq_class(factor * denominator).get_num(), fmt::format("{}", fmt::join(factors, " * "))});
  }
  std::ranges::reverse(sum);
  return denominator == 1 ? formula(sum) : bracketed(formula(sum)) + "/" + denominator.get_str();
}

std::string formula(const kernel::Line& line) { return formula(kernel::form_of(line)); }

std::string listed(const std::vector<std::string>& items) {
  if (items.size() < 2) return items.empty() ? "" : items[0];
  return fmt::format("{} and {}", fmt::join(items.begin(), items.end() - 1, ", "), items.back());
}

}  // namespace shuffleproof
