// Divides or does not, at each size in turn. It compares the exponents of primes; where a base is too large to
// factorise, it takes the dividend modulo the divisor.
#include <fmt/core.h>

#include "proofs/kernel/arithmetic/ledger.hpp"
#include "proofs/kernel/arithmetic/rules.hpp"

namespace shuffleproof::kernel {
namespace {

bool divides(const Product& divisor, const Product& dividend, Ledger& ledger, Budget& budget) {
  if (dividend.sign == 0 || divisor.sign == 0) return dividend.sign == 0;
  if (!Ledger::can_hold(divisor) || !Ledger::can_hold(dividend)) return remainder_of(dividend, divisor, budget) == 0;
  ledger.set(dividend, divisor);
  return ledger.is_whole();
}

Outcome compare(const ArithmeticSubject& subject, const mpz_class& n, Ledger& ledger, Budget& budget) {
  const Product divisor = product_of(subject.divisor, n, budget);
  const Product dividend = product_of(subject.dividend, n, budget);
  return divides(divisor, dividend, ledger, budget) ? Outcome::divides : Outcome::does_not_divide;
}

}  // namespace

Outcome outcome_at(const ArithmeticSubject& subject, const mpz_class& n, Budget& budget) {
  Ledger ledger(budget);
  return compare(subject, n, ledger, budget);
}

Outcome derive(const Exponents& /*rule*/, const ArithmeticSubject& subject, const Claim& claim, Budget& budget) {
  require(claim.sizes.last.has_value(), Premise::sizes_valid, "the rule needs a last size");
  require(claim.outcome == Outcome::divides || claim.outcome == Outcome::does_not_divide, Premise::outcome_matches,
          "the verdict is not one of arithmetic");
  Ledger ledger(budget);
  for (std::int64_t n = claim.sizes.first;; ++n) {
    try {
      if (subject.primes_only) budget.spend(500);
      if (!subject.primes_only || is_prime(n)) {
        require(compare(subject, n, ledger, budget) == claim.outcome, Premise::outcome_matches, "the claim is false");
      }
      if (n == claim.sizes.last) return claim.outcome;
    } catch (const Rejection& rejection) {
      throw Rejection{rejection.premise, fmt::format("at n = {} {}", n, rejection.cause), n};
    } catch (const Undecided& limit) {
      throw StoppedAt(n, limit.what());
    }
  }
}

}  // namespace shuffleproof::kernel
