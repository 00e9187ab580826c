#include "proofs/kernel/arithmetic/factorial_ratio.hpp"

#include <numeric>

#include "proofs/kernel/arithmetic/exponent_bound.hpp"
#include "proofs/kernel/arithmetic/ledger.hpp"
#include "proofs/kernel/rejection.hpp"

namespace shuffleproof::kernel {
namespace {

using syntax::Expression;
using syntax::Operator;

// Multiplies a ratio by powers of expressions.
class Builder {
 public:
  Builder(const mpz_class& first, Budget& budget) : first_(first), budget_(budget) {}

  FactorialRatio ratio;

  void multiply(const Expression& expression, const mpz_class& times) {
    require(limbs(times) <= 1, Premise::claim_shape, "an exponent is too large");
    if (!mentions_n(expression)) return by_constant(product_of(expression, 0, budget_), times);
    const std::vector<Expression>& operands = expression.operands;
    switch (expression.op) {
      case Operator::negate:
      case Operator::multiply:
        for (const Expression& operand : operands) multiply(operand, times);
        return;
      case Operator::divide:  // which rounds, unless it is exact
        require_whole(ratio_of(operands[0], operands[1], first_, budget_), first_, budget_);
        multiply(operands[0], times);
        return multiply(operands[1], -times);
      case Operator::power:
        return by_power(operands[0], natural_line(operands[1]), times);
      case Operator::factorial:
        return by_factorial(line_of(operands[0], first_, budget_), times);
      case Operator::binomial: {
        const Line top = line_of(operands[0], first_, budget_);
        const Line bottom = line_of(operands[1], first_, budget_);
        by_factorial(top, times);
        by_factorial(bottom, -times);
        return by_factorial({top.slope - bottom.slope, top.offset - bottom.offset}, -times);
      }
      default:
        return by_polynomial(closed_form_of(expression, first_, budget_), times);
    }
  }

 private:
  Line natural_line(const Expression& expression) {
    Line line = line_of(expression, first_, budget_);
    require_not_negative(line.is_never_negative(first_));
    return line;
  }

  void by_factorial(const Line& line, const mpz_class& times) {
    require_not_negative(line.is_never_negative(first_));
    include(ratio.factorials, line, times);
  }

  void by_primes(const PrimeFactors& factors, const Line& times) {
    for (const auto& [prime, count] : factors) {
      add_product(ratio.primes[prime].slope, count, times.slope);
      add_product(ratio.primes[prime].offset, count, times.offset);
    }
  }

  void by_constant(const Product& constant, const mpz_class& times) {
    require(constant.sign != 0, Premise::claim_shape, "a factor is 0");
    for (const Term& term : constant.terms) {
      if (term.is_factorial) {
        by_factorial({0, term.base}, term.exponent * times);
      } else {
        by_primes(prime_factors(term.base, budget_), {0, term.exponent * times});
      }
    }
  }

  void by_power(const Expression& base, const Line& exponent, const mpz_class& times) {
    if (exponent.slope == 0) return multiply(base, exponent.offset * times);
    require(!mentions_n(base), Premise::claim_shape, "a power has n in both its base and its exponent");
    by_primes(prime_factors(product_of(base, 0, budget_), budget_), {exponent.slope * times, exponent.offset * times});
  }

  // A factor an + b in lowest terms, with a > 0: one with small numbers, or else all that is left.
  Line linear_factor(const ClosedForm& polynomial) {
    constexpr int most = 32;
    if (is_polynomial(polynomial, 1)) {
      const mpq_class shift = coefficient(polynomial, 0) / coefficient(polynomial, 1);
      return {shift.get_den(), shift.get_num()};
    }
    for (int slope = 1; slope <= most; ++slope) {
      if (polynomial.rbegin()->second.get_num() % slope != 0) continue;
      for (int offset = -most; offset <= most; ++offset) {
        if (std::gcd(slope, offset) != 1) continue;
        if (long_division(polynomial, form_of({slope, offset}), budget_).remainder.empty()) return {slope, offset};
      }
    }
    throw Rejection{Premise::claim_shape, "a polynomial is not seen to be a product of linear factors"};
  }

  void by_polynomial(ClosedForm polynomial, const mpz_class& times) {
    require(is_polynomial(polynomial) && !polynomial.empty(), Premise::claim_shape, "a sum is 0, or not a polynomial");
    while (!is_polynomial(polynomial, 0)) {
      const Line factor = linear_factor(polynomial);
      by_factorial(factor, times);
      by_factorial({factor.slope, factor.offset - 1}, -times);
      polynomial = long_division(polynomial, form_of(factor), budget_).quotient;
    }
    const mpq_class content = abs(coefficient(polynomial, 0));
    by_primes(prime_factors(content.get_num(), budget_), {0, times});
    by_primes(prime_factors(content.get_den(), budget_), {0, -times});
  }

  const mpz_class& first_;
  Budget& budget_;
};

}  // namespace

FactorialRatio ratio_of(const Expression& numerator, const Expression& denominator, const mpz_class& first,
                        Budget& budget) {
  Builder builder(first, budget);
  builder.multiply(numerator, 1);
  builder.multiply(denominator, -1);
  return builder.ratio;
}

std::set<std::uint32_t> doubtful_primes(const FactorialRatio& ratio, const Shortfalls& shortfalls,
                                        const mpz_class& first) {
  std::set<std::uint32_t> primes;
  for (const auto& [prime, power] : shortfalls) primes.insert(prime);
  for (const auto& [prime, exponent] : ratio.primes) {
    if (!exponent.is_never_negative(first)) primes.insert(prime);
  }
  return primes;
}

void require_whole(const FactorialRatio& ratio, const mpz_class& first, Budget& budget) {
  const std::optional<Shortfalls> shortfalls = shortfalls_of(ratio.factorials, budget);
  if (!shortfalls) throw Rejection{Premise::floors_suffice, "the sum of floors is negative for ever larger divisors"};
  for (const std::uint32_t prime : doubtful_primes(ratio, *shortfalls, first)) {
    require(ExponentBound(ratio, prime, 0, first, budget).is_shown(), Premise::exponent_bounded,
            "a prime is not shown to have a large enough exponent");
  }
}

}  // namespace shuffleproof::kernel
