#include "proofs/kernel/arithmetic/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "proofs/kernel/rejection.hpp"

namespace shuffleproof::kernel {
namespace {

using syntax::Expression;
using syntax::Operator;

std::size_t bits(const mpz_class& number) { return mpz_sizeinbase(number.get_mpz_t(), 2); }

void require_within(const mpz_class& size, std::size_t most_bits, const char* what) {
  if (size > most_bits) throw Undecided(fmt::format("{} would pass the limit of {} bits", what, most_bits));
}

// What it takes to multiply or divide numbers of this size.
void charge(const mpz_class& number, Budget& budget) {
  const std::uint64_t depth = std::bit_width(limbs(number));
  budget.spend(100 + 2 * limbs(number) * depth * depth);
}

Product single(const mpz_class& value) {
  Product product{.sign = sgn(value)};
  if (abs(value) > 1) product.terms.push_back({false, abs(value), 1});
  return product;
}

Product raised(Product base, const mpz_class& exponent) {
  require(exponent >= 0, Premise::value_defined, "an exponent is negative");
  if (exponent == 0) return {};
  if (base.sign < 0 && exponent % 2 == 0) base.sign = 1;
  for (Term& term : base.terms) {
    term.exponent *= exponent;
    require_within(bits(term.exponent), limits::claim_exponent_bits, "an exponent");
  }
  return base;
}

// 0 unless the bottom lies between 0 and the top.
mpz_class binomial_of(const mpz_class& top, const mpz_class& bottom, Budget& budget) {
  require(top >= 0, Premise::value_defined, "it chooses from a negative number of things");
  if (bottom < 0 || bottom > top) return 0;
  const mpz_class chosen = std::min(bottom, mpz_class(top - bottom));
  require_within(std::min(top, mpz_class(chosen * bits(top))), limits::claim_bits, "a number");
  budget.spend(20 * chosen.get_ui());
  mpz_class value;
  if (top.fits_ulong_p()) {  // much the faster
    mpz_bin_uiui(value.get_mpz_t(), top.get_ui(), chosen.get_ui());
  } else {
    mpz_bin_ui(value.get_mpz_t(), top.get_mpz_t(), chosen.get_ui());
  }
  charge(value, budget);
  return value;
}

}  // namespace

bool mentions_n(const Expression& expression) {
  return expression.op == Operator::variable ||
         std::any_of(expression.operands.begin(), expression.operands.end(), mentions_n);
}

Product product_of(const Expression& expression, const mpz_class& n, Budget& budget) {
  const std::vector<Expression>& operands = expression.operands;
  switch (expression.op) {
    case Operator::negate: {
      Product product = product_of(operands[0], n, budget);
      product.sign = -product.sign;
      return product;
    }
    case Operator::multiply: {
      Product product = product_of(operands[0], n, budget);
      const Product other = product_of(operands[1], n, budget);
      product.sign *= other.sign;
      product.terms.insert(product.terms.end(), other.terms.begin(), other.terms.end());
      return product.sign == 0 ? single(0) : product;
    }
    case Operator::power: {
      Product base = product_of(operands[0], n, budget);
      return raised(std::move(base), value_of(operands[1], n, budget));
    }
    case Operator::factorial: {
      const mpz_class value = value_of(operands[0], n, budget);
      require(value >= 0, Premise::value_defined, "it takes the factorial of a negative number");
      return value < 2 ? Product{} : Product{.terms = {{true, value, 1}}};
    }
    default:
      return single(value_of(expression, n, budget));
  }
}

mpz_class value_of(const Product& product, Budget& budget) {
  mpz_class value = product.sign;
  for (const Term& term : product.terms) {
    const mpz_class most_bits = bits(term.base) * term.exponent * (term.is_factorial ? term.base : 1);
    require_within(most_bits + bits(value), limits::claim_bits, "a number");
    mpz_class power = term.is_factorial ? mpz_class::factorial(term.base) : term.base;
    mpz_pow_ui(power.get_mpz_t(), power.get_mpz_t(), term.exponent.get_ui());
    value *= power;
    charge(value, budget);
  }
  return value;
}

mpz_class value_of(const Expression& expression, const mpz_class& n, Budget& budget) {
  budget.spend(100);
  switch (expression.op) {
    case Operator::number:
      return expression.number;
    case Operator::variable:
      require(expression.name == "n", Premise::claim_shape, "the only variable of a claim is n");
      return n;
    case Operator::negate:
    case Operator::multiply:
    case Operator::power:
    case Operator::factorial:
      return value_of(product_of(expression, n, budget), budget);
    default:
      require(expression.operands.size() == 2, Premise::claim_shape, "a claim holds only arithmetic");
  }
  const mpz_class left = value_of(expression.operands[0], n, budget);
  const mpz_class right = value_of(expression.operands[1], n, budget);
  budget.spend(limbs(left) + limbs(right));
  if (expression.op == Operator::add) return left + right;
  if (expression.op == Operator::subtract) return left - right;
  if (expression.op == Operator::binomial) return binomial_of(left, right, budget);
  require(expression.op == Operator::divide || expression.op == Operator::remainder, Premise::claim_shape,
          "a claim holds only arithmetic");
  require(right != 0, Premise::value_defined, "it divides by zero");
  charge(left, budget);
  return expression.op == Operator::divide ? mpz_class(left / right) : mpz_class(left % right);
}

mpz_class power_of(const mpz_class& base, const mpz_class& exponent, Budget& budget) {
  return value_of(raised(single(base), exponent), budget);
}

mpz_class remainder_of(const Product& dividend, const Product& divisor, Budget& budget) {
  const mpz_class modulus = abs(value_of(divisor, budget));
  mpz_class remainder = (modulus + dividend.sign) % modulus;
  for (const Term& term : dividend.terms) {
    if (term.is_factorial && term.base >= modulus) return 0;
    mpz_class power = value_of(Product{.terms = {{term.is_factorial, term.base, 1}}}, budget);
    budget.spend(mpz_class(bits(term.exponent) * limbs(modulus) * 10 * sqrt(mpz_class(limbs(modulus)))).get_ui());
    mpz_powm(power.get_mpz_t(), power.get_mpz_t(), term.exponent.get_mpz_t(), modulus.get_mpz_t());
    remainder = remainder * power % modulus;
  }
  return remainder;
}

// GMP uses the Baillie-PSW test, which is known to be exact below 2^64.
bool is_prime(std::int64_t number) { return number >= 2 && mpz_probab_prime_p(mpz_class(number).get_mpz_t(), 24) != 0; }

}  // namespace shuffleproof::kernel
