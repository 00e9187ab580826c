// The truth of a claim, found without the kernel: by the full count, or by multiplying the numbers out.
#pragma once

#include <gmpxx.h>

#include <optional>

#include "enumerate/engines/count.hpp"
#include "enumerate/graph/faults.hpp"
#include "languages/pseudocode/syntax.hpp"
#include "languages/shuffle.hpp"
#include "proofs/kernel/proof.hpp"
#include "support/errors.hpp"

namespace shuffleproof::testing {

// None where the count is out of easy reach.
inline std::optional<kernel::Outcome> counted_outcome(Shuffle& shuffle, int cards) try {
  const Graph graph = shuffle.graph(cards, Effort::glance);
  if (find_fault(graph)) return kernel::Outcome::faulty;
  if (graph.unfinished) return std::nullopt;
  return count_orders(graph, {}, {}).uniform() ? kernel::Outcome::uniform : kernel::Outcome::biased;
} catch (const Undecided&) {
  return std::nullopt;
}

// Throws InputError where there is no value, and Undecided for a large one.
inline mpz_class plain_value(const syntax::Expression& expression, long n) {
  using syntax::Operator;
  if (expression.op == Operator::number) return expression.number;
  if (expression.op == Operator::variable) return n;
  const mpz_class left = plain_value(expression.operands.front(), n);
  if (expression.op == Operator::negate) return -left;
  if (expression.op == Operator::factorial) {
    if (left < 0) throw InputError("no value");
    if (left > 10'000) throw Undecided("large");
    return mpz_class::factorial(left);
  }
  const mpz_class right = plain_value(expression.operands.back(), n);
  if (expression.op == Operator::add) return left + right;
  if (expression.op == Operator::subtract) return left - right;
  if (expression.op == Operator::multiply) return left * right;
  if (expression.op == Operator::power) {
    if (right < 0) throw InputError("no value");
    if (right * mpz_sizeinbase(left.get_mpz_t(), 2) > 100'000) throw Undecided("large");
    mpz_class power;
    mpz_pow_ui(power.get_mpz_t(), left.get_mpz_t(), right.get_ui());
    return power;
  }
  if (expression.op == Operator::binomial) {
    if (left < 0) throw InputError("no value");
    if (right < 0 || right > left) return 0;
    if (left > 10'000) throw Undecided("large");
    return mpz_class::factorial(left) / mpz_class::factorial(right) / mpz_class::factorial(left - right);
  }
  if (right == 0) throw InputError("no value");
  return expression.op == Operator::divide ? mpz_class(left / right) : mpz_class(left % right);
}

// None where the numbers are large. Throws InputError where a side has no value.
inline std::optional<kernel::Outcome> multiplied_outcome(const syntax::Expression& divisor,
                                                         const syntax::Expression& dividend, long n) try {
  const mpz_class small = plain_value(divisor, n);
  const mpz_class large = plain_value(dividend, n);
  return (small == 0 ? large == 0 : large % small == 0) ? kernel::Outcome::divides : kernel::Outcome::does_not_divide;
} catch (const Undecided&) {
  return std::nullopt;
}

}  // namespace shuffleproof::testing
