#include "proofs/kernel/arithmetic/exponent_bound.hpp"

#include <utility>

namespace shuffleproof::kernel {

ExponentBound::ExponentBound(const FactorialRatio& ratio, std::uint32_t prime, int least, mpz_class first,
                             Budget& budget)
    : factorials_(ratio.factorials), prime_(prime), least_(least), first_(std::move(first)), budget_(budget) {
  if (ratio.primes.contains(prime)) outside_ = ratio.primes.at(prime);
}

// Write v(m) for the exponent of p in m. Legendre's formula gives v((px + r)!) = x + v(x!) for 0 <= r < p, which is
// used wherever p divides a slope. For what does not then cancel, it gives 0 <= v(m!) <= (m - 1)/(p - 1) from m = 1.
ExponentBound::Estimate ExponentBound::estimate() const {
  Estimate estimate{outside_};
  for (const auto& [whole_line, exponent] : factorials_) {
    Line line = whole_line;
    while (line.slope % prime_ == 0 && (line.slope != 0 || line.offset != 0)) {
      budget_.spend(300 + (1 + limbs(exponent)) * (limbs(line.slope) + limbs(line.offset)));
      line = {line.slope / prime_, floor_of(line.offset, prime_)};
      add_product(estimate.exact.slope, exponent, line.slope);
      add_product(estimate.exact.offset, exponent, line.offset);
    }
    include(estimate.rest, line, exponent);
  }
  estimate.lower = form_of(estimate.exact);
  for (const auto& [line, exponent] : estimate.rest) {
    if (exponent > 0) continue;
    const Line most{line.slope, line.offset - (line.at(first_) >= 1 ? 1 : 0)};
    estimate.lower = sum(estimate.lower, mpq_class(exponent) / (prime_ - 1), form_of(most), budget_);
  }
  return estimate;
}

// An exponent is whole, so it is enough to be above the number before.
bool ExponentBound::follows_from(const Estimate& estimate) const {
  return is_positive(sum(estimate.lower, -1, constant_form(least_ - 1), budget_), first_, budget_);
}

mpz_class ExponentBound::partial_sum(const mpz_class& n, const mpz_class& last_power) const {
  mpz_class total = outside_.at(n);
  for (mpz_class q = prime_; q <= last_power; q *= prime_) total += floor_sum(factorials_, n, q, budget_);
  return total;
}

// Adding the last power to n changes the partial sum by a constant. If that is no loss, one such stretch decides.
bool ExponentBound::suffices(const mpz_class& last_power) const {
  if (partial_sum(first_ + last_power, last_power) < partial_sum(first_, last_power)) return false;
  for (mpz_class n = first_; n < first_ + last_power; ++n) {
    budget_.spend(100);
    if (partial_sum(n, last_power) < least_) return false;
  }
  return true;
}

std::optional<mpz_class> ExponentBound::last_power_needed() const {
  const std::optional<Shortfalls> shortfalls = shortfalls_of(factorials_, budget_);
  if (!shortfalls) return std::nullopt;
  mpz_class last_power = shortfalls->contains(prime_) ? shortfalls->at(prime_) : mpz_class(1);
  for (; last_power <= limits::claim_period; last_power *= prime_) {
    if (suffices(last_power)) return last_power;
  }
  return std::nullopt;
}

}  // namespace shuffleproof::kernel
