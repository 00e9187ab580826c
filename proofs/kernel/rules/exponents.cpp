// Divides or does not, at each size in turn. It compares the exponents of primes; where a base is too large to
// factorise, it takes the dividend modulo the divisor.
#include <fmt/core.h>

#include "proofs/kernel/ledger.hpp"
#include "proofs/kernel/rules.hpp"

namespace shuffleproof::kernel {
namespace {

bool leaves_no_remainder(const Product& divisor, const Product& dividend, Budget& budget) {
  if (dividend.sign == 0 || divisor.sign == 0) return dividend.sign == 0;
  const mpz_class modulus = abs(value_of(divisor, budget));
  mpz_class remainder = 1;
  for (const Term& term : dividend.terms) {
    if (term.is_factorial && term.base >= modulus) return true;
    mpz_class power = value_of(Product{.terms = {{term.is_factorial, term.base, 1}}}, budget);
    const mpz_class squarings = mpz_sizeinbase(term.exponent.get_mpz_t(), 2);
    budget.spend(mpz_class(squarings * limbs(modulus) * 10 * sqrt(mpz_class(limbs(modulus)))).get_ui());
    mpz_powm(power.get_mpz_t(), power.get_mpz_t(), term.exponent.get_mpz_t(), modulus.get_mpz_t());
    remainder = remainder * power % modulus;
  }
  return remainder % modulus == 0;
}

Outcome outcome_at(std::int64_t n, const ArithmeticSubject& subject, Ledger& ledger, Budget& budget) {
  const Product divisor = product_of(subject.divisor, n, budget);
  const Product dividend = product_of(subject.dividend, n, budget);
  const bool by_primes = Ledger::can_hold(divisor) && Ledger::can_hold(dividend);
  if (by_primes) ledger.set(dividend, divisor);
  const bool divides = by_primes ? ledger.is_whole() : leaves_no_remainder(divisor, dividend, budget);
  return divides ? Outcome::divides : Outcome::does_not_divide;
}

}  // namespace

Conclusion derive(const Exponents& /*rule*/, const Context& context) {
  const ArithmeticSubject& subject = context.arithmetic();
  const SizeRange& sizes = context.claim.sizes;
  require(sizes.last.has_value(), Premise::sizes_valid, "the rule needs a last size");
  Budget budget("going through the sizes");
  Ledger ledger(budget);
  for (std::int64_t n = sizes.first;; ++n) {
    try {
      const Outcome outcome = outcome_at(n, subject, ledger, budget);
      require(outcome == context.claim.outcome, Premise::outcome_matches, "the claim is false");
      if (n == sizes.last) return {outcome};
    } catch (const Rejection& rejection) {
      throw Rejection{rejection.premise, fmt::format("at n = {} {}", n, rejection.cause), n};
    } catch (const Undecided& limit) {
      throw StoppedAt(n, limit.what());
    }
  }
}

}  // namespace shuffleproof::kernel
