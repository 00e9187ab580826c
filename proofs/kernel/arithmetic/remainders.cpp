// Each operator makes its cycle from those of its operands. A modulus is below 2^32, so a product of two remainders
// fits in 64 bits.
#include "proofs/kernel/arithmetic/remainders.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "proofs/kernel/arithmetic/expansion.hpp"
#include "proofs/kernel/arithmetic/ledger.hpp"
#include "proofs/kernel/rejection.hpp"

namespace shuffleproof::kernel {
namespace {

using syntax::Expression;
using syntax::Operator;
using Word = std::uint64_t;

constexpr Word greatest_multiplicity = 32;  // of a prime in a modulus

void require_short(bool holds) { require(holds, Premise::whole_period, "the period is 0, or too long to go through"); }

class Modulo {
 public:
  Modulo(const mpz_class& modulus, const mpz_class& first, Budget& budget)
      : modulus_(modulus.get_ui()), first_(first), budget_(budget) {
    require_short(sgn(modulus) > 0 && modulus <= UINT32_MAX);
  }

  Cycle cycle_of(const Expression& expression) {
    if (!mentions_n(expression)) return {reduced(value_of(expression, 0, budget_))};
    const std::vector<Expression>& operands = expression.operands;
    const auto of_both = [&](const auto& operation) {
      return combined(cycle_of(operands[0]), cycle_of(operands[1]), operation);
    };
    switch (expression.op) {
      case Operator::variable: {
        const Word start = reduced(value_of(expression, first_, budget_));
        return tabulated(modulus_, [&](Word index) { return start + index; });
      }
      case Operator::negate:
        return mapped(cycle_of(operands[0]), [&](Word value) { return modulus_ - value; });
      case Operator::add:
        return of_both([](Word left, Word right) { return left + right; });
      case Operator::subtract:
        return of_both([&](Word left, Word right) { return left + modulus_ - right; });
      case Operator::multiply:
        return of_both([](Word left, Word right) { return left * right; });
      case Operator::power:
        return of_power(cycle_of(operands[0]), operands[1]);
      case Operator::factorial:
        return of_factorial(lower_bound(operands[0], first_, budget_));
      default:
        require(operands.size() == 2 && !mentions_n(operands[1]), Premise::claim_shape,
                "its remainders are not known to repeat");
        return with_constant(expression.op, operands[0], value_of(operands[1], 0, budget_));
    }
  }

 private:
  Word reduced(const mpz_class& value) const { return mpz_fdiv_ui(value.get_mpz_t(), modulus_); }

  Word raised(Word base, Word exponent) {
    Word result = 1 % modulus_;
    for (; exponent > 0; exponent /= 2, base = base * base % modulus_) {
      if (exponent % 2 == 1) result = result * base % modulus_;
      budget_.spend(10);
    }
    return result;
  }

  // The least divisor of a period that is a period too.
  Word shortest(Word period, const auto& is_period) {
    for (const auto& [prime, exponent] : prime_factors(mpz_class(period), budget_)) {
      while (period % prime == 0 && is_period(period / prime)) period /= prime;
    }
    return period;
  }

  Cycle tabulated(Word length, const auto& value_at_index) {
    require_short(length <= limits::claim_period);
    budget_.spend(1000 + 20 * length);
    Cycle cycle(length);
    for (Word index = 0; index < length; ++index) cycle[index] = value_at_index(index) % modulus_;
    cycle.resize(shortest(length, [&](Word period) {
      return std::equal(cycle.begin() + static_cast<std::ptrdiff_t>(period), cycle.end(), cycle.begin());
    }));
    return cycle;
  }
  Cycle mapped(const Cycle& cycle, const auto& operation) {
    return tabulated(cycle.size(), [&](Word index) { return operation(cycle[index]); });
  }
  Cycle combined(const Cycle& left, const Cycle& right, const auto& operation) {
    return tabulated(std::lcm<Word, Word>(left.size(), right.size()),
                     [&](Word index) { return operation(left[index % left.size()], right[index % right.size()]); });
  }

  // If b^(t+d) and b^t leave the same remainder, then from the exponent t on only the exponent modulo d matters.
  // Euler's totient is the first d to try, but the equation is checked for each base.
  Cycle of_power(const Cycle& bases, const Expression& exponent) {
    const bool is_constant = !mentions_n(exponent);
    const mpz_class least = is_constant ? value_of(exponent, 0, budget_) : lower_bound(exponent, first_, budget_);
    require_not_negative(least >= 0);
    const Word start = least < greatest_multiplicity ? least.get_ui() : greatest_multiplicity;
    if (is_constant && least == start) return mapped(bases, [&](Word base) { return raised(base, start); });

    const auto comes_round = [&](Word period) {
      return std::ranges::all_of(bases, [&](Word base) { return raised(base, start + period) == raised(base, start); });
    };
    Word totient = modulus_;
    for (const auto& [prime, count] : prime_factors(mpz_class(modulus_), budget_)) totient -= totient / prime;
    require(comes_round(totient), Premise::cycle_begun, "a power has not yet begun to repeat at the first size");
    const Word period = shortest(totient, comes_round);
    return combined(bases, remainders_of(exponent, period, first_, budget_), [&](Word base, Word residue) {
      return raised(base, start + (residue + period - start % period) % period);
    });
  }

  // Once the modulus divides a factorial, it divides all that follow.
  Cycle of_factorial(const mpz_class& least) {
    Word remainder = 1 % modulus_;
    for (Word factor = 2; remainder != 0 && factor <= least; ++factor) {
      remainder = remainder * factor % modulus_;  // 0 by the time that the factor is the modulus
      budget_.spend(10);
    }
    require(remainder == 0, Premise::cycle_begun, "a factorial is not yet a multiple of the modulus at the first size");
    return {0};
  }

  // Modulo m, a / c and a % c depend only on a modulo mc, and C(a, c) only on a modulo m * c!. That needs a >= 0,
  // unless the division is exact.
  Cycle with_constant(Operator op, const Expression& operand, const mpz_class& constant) {
    if (op == Operator::binomial) {
      require_short(constant >= 0 && constant <= limits::claim_degree);
      lower_bound(operand, first_, budget_);
      const Cycle tops = remainders_of(operand, modulus_ * mpz_class::factorial(constant), first_, budget_);
      budget_.spend(200 * tops.size());
      return mapped(tops, [&](Word top) {
        mpz_class value;
        mpz_bin_uiui(value.get_mpz_t(), top, constant.get_ui());
        return reduced(value);
      });
    }
    require(op == Operator::divide || op == Operator::remainder, Premise::claim_shape, "a claim holds only arithmetic");
    const Cycle wide = remainders_of(operand, modulus_ * abs(constant), first_, budget_);
    const Word size = constant.get_ui();
    if (std::ranges::any_of(wide, [&](Word value) { return value % size != 0; })) lower_bound(operand, first_, budget_);
    return mapped(wide, [&](Word value) {
      if (op == Operator::remainder) return value % size;
      return constant > 0 ? value / size : modulus_ - value / size;
    });
  }

  Word modulus_;
  const mpz_class& first_;
  Budget& budget_;
};

}  // namespace

Cycle remainders_of(const Expression& expression, const mpz_class& modulus, const mpz_class& first, Budget& budget) {
  return Modulo(modulus, first, budget).cycle_of(expression);
}

}  // namespace shuffleproof::kernel
