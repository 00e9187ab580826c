#include "proofs/kernel/linear.hpp"

#include <algorithm>

#include "proofs/kernel/rejection.hpp"
#include "support/limits.hpp"

namespace shuffleproof::kernel {

Linear Linear::unknown(std::size_t index) {
  Linear result = 0;
  result.terms_.resize(index + 1);
  result.terms_[index] = 1;
  return result;
}

bool Linear::only_before(std::size_t index) const {
  for (; index < terms_.size(); ++index) {
    if (terms_[index] != 0) return false;
  }
  return true;
}

Linear Linear::with(std::size_t index, const Linear& value) const {
  return *this + (value - unknown(index)) * (*this)[index];
}

Linear Linear::operator*(const mpz_class& factor) const {
  Linear result = *this;
  for (mpz_class& term : result.terms_) {
    term *= factor;
    require(mpz_sizeinbase(term.get_mpz_t(), 2) <= limits::number_bits, Premise::loop_shape, "a bound is too large");
  }
  return result;
}

Linear Linear::operator+(const Linear& other) const {
  Linear result = *this;
  result.terms_.resize(std::max(terms_.size(), other.terms_.size()));
  for (std::size_t index = 0; index < other.terms_.size(); ++index) result.terms_[index] += other.terms_[index];
  return result;
}

}  // namespace shuffleproof::kernel
