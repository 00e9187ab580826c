// The exponent of each prime in a quotient of two products. Going from one n to the next changes few of them.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "proofs/kernel/arithmetic/values.hpp"

namespace shuffleproof::kernel {

class Ledger {
 public:
  explicit Ledger(Budget& budget) : budget_(budget) {}

  // Whether the product is not 0, and its bases are small enough to factorise.
  static bool can_hold(const Product& product);

  // Replaces the quotient. Both products must be ones that it can hold.
  void set(const Product& dividend, const Product& divisor);

  bool is_whole() const { return negatives_ == 0; }
  const std::unordered_map<std::uint32_t, mpz_class>& exponents() const { return exponents_; }  // some may be 0

 private:
  void replace(const Term* before, const Term* after);
  void enter(const Term& term, const mpz_class& times);
  void enter_number(std::uint32_t number, const mpz_class& times);
  void enter_prime(std::uint32_t prime, unsigned long count, const mpz_class& times);
  void sieve_to(std::uint32_t bound);

  Budget& budget_;
  std::vector<Term> terms_;  // those of the divisor have negative exponents
  std::unordered_map<std::uint32_t, mpz_class> exponents_;
  std::int64_t negatives_ = 0;
  std::vector<std::uint32_t> primes_;
  std::uint32_t sieved_ = 0;
};

// The exponent of each prime. Throws a Rejection for a product that a ledger cannot hold.
using PrimeFactors = std::map<std::uint32_t, mpz_class>;
PrimeFactors prime_factors(const Product& product, Budget& budget);
PrimeFactors prime_factors(const mpz_class& positive, Budget& budget);

}  // namespace shuffleproof::kernel
