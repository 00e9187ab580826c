// Lower bounds on the exponent of one prime in a ratio of factorials, at every n from `first` on.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>

#include "proofs/kernel/arithmetic/factorial_ratio.hpp"

namespace shuffleproof::kernel {

// The statement that a prime has at least this exponent in a ratio, and two ways to show it.
class ExponentBound {
 public:
  ExponentBound(const FactorialRatio& ratio, std::uint32_t prime, int least, mpz_class first, Budget& budget);

  bool is_shown() const { return follows_from(estimate()) || last_power_needed().has_value(); }

  // The exponent is `exact` plus that in the `rest`, and is no less than the linear form `lower`.
  struct Estimate {
    Line exact;
    Factorials rest;
    ClosedForm lower;
  };
  Estimate estimate() const;
  bool follows_from(const Estimate& estimate) const;

  // A power of the prime such that the floor sums up to it suffice, and those after it are never negative.
  std::optional<mpz_class> last_power_needed() const;
  mpz_class partial_sum(const mpz_class& n, const mpz_class& last_power) const;

  const Line& outside() const { return outside_; }  // the exponent apart from the factorials

 private:
  bool suffices(const mpz_class& last_power) const;

  const Factorials& factorials_;
  Line outside_;
  std::uint32_t prime_;
  int least_;
  mpz_class first_;
  Budget& budget_;
};

}  // namespace shuffleproof::kernel
