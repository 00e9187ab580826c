// Linear forms, in which the rules on loops state bounds and positions.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <vector>

namespace shuffleproof::kernel {

// A constant plus whole multiples of unknowns: n, the number of turns that a loop has made, and its draws.
class Linear {
 public:
  static constexpr std::size_t constant = 0, size = 1, turn = 2, first_draw = 3;  // the indices of the terms

  Linear(const mpz_class& value) : terms_{value} {}
  Linear(int value) : terms_{mpz_class(value)} {}
  static Linear unknown(std::size_t index);

  mpz_class operator[](std::size_t index) const { return index < terms_.size() ? terms_[index] : 0; }
  bool only_before(std::size_t index) const;  // whether every term from this index on is 0
  Linear with(std::size_t index, const Linear& value) const;

  Linear operator*(const mpz_class& factor) const;
  Linear operator+(const Linear& other) const;
  Linear operator-(const Linear& other) const { return *this + other * -1; }

 private:
  std::vector<mpz_class> terms_;
};

}  // namespace shuffleproof::kernel
