// The frame of an argument, and the arguments by remainders and by a coprime factor.
#include "proofs/claims/argument.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "proofs/certificate.hpp"
#include "proofs/claims/formula.hpp"
#include "proofs/kernel/arithmetic/remainders.hpp"

namespace shuffleproof {
namespace {

using syntax::Expression;
using syntax::Operator;

constexpr int short_period = 64;
constexpr int most_sizes_shown = 150;
constexpr int sizes_in_excerpt = 12;

// The terms and factors that a student would reduce one by one.
void collect_parts(const Expression& expression, bool is_outermost, std::vector<const Expression*>& parts) {
  if (!kernel::mentions_n(expression)) return;
  const bool is_sum = expression.op == Operator::add || expression.op == Operator::subtract;
  const bool has_two = std::ranges::all_of(expression.operands, kernel::mentions_n);
  if ((is_sum && is_outermost) || ((is_sum || expression.op == Operator::multiply) && has_two)) {
    for (const Expression& operand : expression.operands) collect_parts(operand, is_sum && is_outermost, parts);
  } else {
    parts.push_back(&expression);
  }
}

// A row for each part of the dividend, and one for the whole.
struct RemainderTable {
  std::vector<Series> rows;
  mpz_class period = 1;
};

RemainderTable remainder_table(const Expression& dividend, const mpz_class& modulus, const mpz_class& first,
                               kernel::Budget& budget) {
  std::vector<const Expression*> parts;
  collect_parts(dividend, true, parts);
  parts.push_back(&dividend);
  RemainderTable table;
  for (const Expression* part : parts) {
    const std::string name = formula(*part);
    if (std::ranges::count(table.rows, name, &Series::formula) > 0) continue;
    kernel::Cycle cycle = kernel::remainders_of(*part, modulus, first, budget);
    table.period = lcm(table.period, mpz_class(cycle.size()));
    if (name == "n" && part != &dividend) continue;  // the heading has it
    table.rows.push_back({name, [first, cycle = std::move(cycle)](const mpz_class& n) {
                            return mpz_class(cycle[mpz_class((n - first) % cycle.size()).get_ui()]);
                          }});
  }
  return table;
}

}  // namespace

std::string without_dollars(std::string text) {
  std::erase(text, '$');
  return text;
}

void tabulate(const std::vector<Series>& rows, const mpz_class& first, const mpz_class& count, Argument& argument) {
  const std::size_t shown = count <= most_sizes_shown ? count.get_ui() : sizes_in_excerpt;
  std::vector<std::vector<std::string>> columns(shown);
  std::size_t widest = 0;
  for (std::size_t index = 0; index < shown; ++index) {
    const mpz_class n = first + index;
    columns[index].push_back(n.get_str());
    for (const Series& row : rows) columns[index].push_back(row.at(n).get_str());
    for (const std::string& cell : columns[index]) widest = std::max(widest, cell.size());
  }
  // A wide table is cut into equal pieces, each of which fits on a page.
  constexpr std::size_t page_letters = 72;
  const std::size_t most_letters = page_letters - std::min(rows.back().formula.size(), page_letters / 2);
  const std::size_t pieces = std::min(shown, shown * (widest + 3) / (most_letters + 1) + 1);
  for (std::size_t piece = 0; piece < pieces; ++piece) {
    ProofTable table{{"n"}};
    for (const Series& row : rows) table.rows.push_back({"$" + row.formula + "$"});
    for (std::size_t index = shown * piece / pieces; index < shown * (piece + 1) / pieces; ++index) {
      table.headings.push_back(columns[index][0]);
      for (std::size_t row = 0; row < rows.size(); ++row) table.rows[row].push_back(columns[index][row + 1]);
    }
    argument.passages.emplace_back(std::move(table));
  }
  if (shown < count) {
    argument.passages.emplace_back(fmt::format("The table shows the start; all {} were checked.", count.get_str()));
  }
}

bool has_short_period(const kernel::ArithmeticSubject& subject, const mpz_class& first, kernel::Budget& budget) {
  const mpz_class modulus = abs(kernel::value_of(subject.divisor, 0, budget));
  return remainder_table(subject.dividend, modulus, first, budget).period <= short_period;
}

Argument argue(const kernel::Periodic& rule, const Setting& setting) {
  const mpz_class modulus = rule.modulus ? mpz_class(*rule.modulus)
                                         : mpz_class(abs(kernel::value_of(setting.subject.divisor, 0, setting.budget)));
  const RemainderTable table = remainder_table(setting.subject.dividend, modulus, setting.first, setting.budget);
  const std::string m = modulus.get_str();
  const char* const how_often = setting.divides ? "always" : "never";
  Argument argument{fmt::format("the remainders modulo {} repeat with period {}, and are {} 0", m,
                                table.period.get_str(), how_often)};
  if (rule.modulus) {
    argument.gist = fmt::format("{} always divides ${}$, and never ${}$", m, setting.divisor, setting.dividend);
    argument.passages.emplace_back(
        fmt::format("${}$ is a multiple of {}, so it can divide only multiples of {}.", setting.divisor, m, m));
  }
  argument.passages.emplace_back(fmt::format(
      "Work modulo {}. The remainder of a sum or product depends only on the remainders of its parts, and those repeat "
      "as $n$ grows. Each row of this table {}, so the table covers every $n >= {}$:",
      m, table.period == 1 ? "stays the same" : fmt::format("starts again after {} steps", table.period.get_str()),
      setting.first.get_str()));
  tabulate(table.rows, setting.first, table.period, argument);
  argument.passages.emplace_back(fmt::format("So the remainder of ${}$ is {} 0.", setting.dividend, how_often));
  return argument;
}

Argument argue(const kernel::Coprime& rule, const Setting& setting) {
  const kernel::Factor& factor = rule.factor;
  const std::int64_t from = factor.with_n ? 2 - factor.offset : factor.offset;
  const std::string name = to_text(factor);
  Argument argument{
      fmt::format("from $n = {}$, ${}$ divides $n!$ and is coprime to ${}$", from, name, setting.dividend)};
  const std::string why =
      factor.with_n
          ? fmt::format("Each base of ${0}$ differs by 1 from a multiple of ${1}$. So no prime of ${1}$ divides",
                        setting.dividend, name)
          : fmt::format("It is a prime, and divides no base of ${}$. So it does not divide", setting.dividend);
  argument.passages.emplace_back(fmt::format(
      "From $n = {}$, ${}$ is one of the numbers 2..n, so it divides $n!$. {} ${}$, whatever the exponents, "
      "and $n!$ cannot divide it.",
      from, name, why, setting.dividend));
  const Expression& dividend = setting.subject.dividend;
  if (dividend.op == Operator::power && dividend.operands[0].op == Operator::variable) {
    argument.passages.emplace_back(fmt::format(
        "A second argument rests on Bertrand's postulate, which is cited here and not checked: from $n = 3$ there is "
        "a prime $p$ with $n/2 < p < n$. It divides $n!$. It does not divide $n$, which lies strictly between $p$ and "
        "$2p$, so it does not divide ${}$.",
        setting.dividend));
  }
  return argument;
}

Argument argument_for(const kernel::ArithmeticSubject& subject, const kernel::Step& step) {
  kernel::Budget budget("writing out the proof");
  const Setting setting{subject,
                        formula(subject.divisor),
                        formula(subject.dividend),
                        step.claim.sizes.first,
                        step.claim.outcome == kernel::Outcome::divides,
                        budget};
  const auto by_rule = [&](const auto& rule) {
    if constexpr (requires { argue(rule, setting); }) {
      return argue(rule, setting);
    } else {
      return Argument{};
    }
  };
  return std::visit(by_rule, step.rule);
}

}  // namespace shuffleproof
