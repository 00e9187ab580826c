#include "proofs/kernel/arithmetic/ledger.hpp"

#include <algorithm>

#include "proofs/kernel/rejection.hpp"

namespace shuffleproof::kernel {

bool Ledger::can_hold(const Product& product) {
  return product.sign != 0 && std::all_of(product.terms.begin(), product.terms.end(), [](const Term& term) {
           return term.base <= (term.is_factorial ? limits::claim_factorial : UINT32_MAX);
         });
}

void Ledger::set(const Product& dividend, const Product& divisor) {
  std::vector<Term> terms = dividend.terms;
  for (const Term& term : divisor.terms) terms.push_back({term.is_factorial, term.base, -term.exponent});
  for (std::size_t index = 0; index < std::max(terms.size(), terms_.size()); ++index) {
    replace(index < terms_.size() ? &terms_[index] : nullptr, index < terms.size() ? &terms[index] : nullptr);
  }
  terms_ = std::move(terms);
}

void Ledger::replace(const Term* before, const Term* after) {
  constexpr int short_way = 64;
  if (before != nullptr && after != nullptr && before->is_factorial && after->is_factorial &&
      before->exponent == after->exponent && abs(after->base - before->base) <= short_way) {
    const auto from = static_cast<std::uint32_t>(before->base.get_ui());
    const auto to = static_cast<std::uint32_t>(after->base.get_ui());
    for (std::uint32_t gained = from + 1; gained <= to; ++gained) enter_number(gained, after->exponent);
    for (std::uint32_t lost = to + 1; lost <= from; ++lost) enter_number(lost, -after->exponent);
    return;
  }
  if (before != nullptr) enter(*before, -before->exponent);
  if (after != nullptr) enter(*after, after->exponent);
}

void Ledger::enter(const Term& term, const mpz_class& times) {
  const auto base = static_cast<std::uint32_t>(term.base.get_ui());
  if (!term.is_factorial) return enter_number(base, times);
  sieve_to(base);
  for (const std::uint32_t prime : primes_) {
    if (prime > base) break;
    unsigned long count = 0;  // by Legendre's formula
    for (std::uint32_t multiples = base / prime; multiples > 0; multiples /= prime) count += multiples;
    enter_prime(prime, count, times);
  }
}

void Ledger::enter_number(std::uint32_t number, const mpz_class& times) {
  while (std::uint64_t{sieved_} * sieved_ < number) sieve_to(sieved_ + 1);
  for (const std::uint32_t prime : primes_) {
    if (std::uint64_t{prime} * prime > number) break;
    budget_.spend(3);
    unsigned long count = 0;
    for (; number % prime == 0; number /= prime) ++count;
    if (count > 0) enter_prime(prime, count, times);
  }
  if (number > 1) enter_prime(number, 1, times);
}

void Ledger::enter_prime(std::uint32_t prime, unsigned long count, const mpz_class& times) {
  budget_.spend(30 + limbs(times));
  const auto [entry, is_new] = exponents_.try_emplace(prime);
  if (is_new) budget_.hold(80 + 8 * limbs(times));
  mpz_class& exponent = entry->second;
  negatives_ -= exponent < 0;
  mpz_addmul_ui(exponent.get_mpz_t(), times.get_mpz_t(), count);
  negatives_ += exponent < 0;
}

void Ledger::sieve_to(std::uint32_t bound) {
  if (bound <= sieved_) return;
  sieved_ = std::max(bound, 2 * sieved_);
  primes_.clear();
  std::vector<bool> composite(sieved_ + 1);
  for (std::uint64_t number = 2; number <= sieved_; ++number) {
    if (composite[number]) continue;
    primes_.push_back(static_cast<std::uint32_t>(number));
    for (std::uint64_t multiple = number * number; multiple <= sieved_; multiple += number) composite[multiple] = true;
  }
}

PrimeFactors prime_factors(const Product& product, Budget& budget) {
  require(Ledger::can_hold(product), Premise::claim_shape, "a constant is 0, or too large to factorise");
  Ledger ledger(budget);
  ledger.set(product, {});
  return {ledger.exponents().begin(), ledger.exponents().end()};
}

PrimeFactors prime_factors(const mpz_class& positive, Budget& budget) {
  return prime_factors(positive == 1 ? Product{} : Product{sgn(positive), {{false, positive, 1}}}, budget);
}

}  // namespace shuffleproof::kernel
