// Arithmetic on blocks of counters of any width. A sum is made in counters that a bound proves wide enough: no
// counter of it can exceed the terms' largest counters, each times its multiplier, added up.
#pragma once

#include <gmpxx.h>

#include <span>
#include <vector>

#include "enumerate/engines/sweep/counters.hpp"
#include "enumerate/engines/sweep/vector_code.hpp"

namespace shuffleproof::sweep {

struct Block {
  Counters counters;  // without data if they are all zero
  mpz_class most;
};

struct Term {
  const Block* block;
  Gather gather;
  const mpz_class* multiplier;
};

// One for each thread.
class Adder {
 public:
  explicit Adder(const VectorCode& code) : code_(code) {}

  // There must be a term. The result is valid until the next call.
  Counters sum(std::span<const Term> terms);

  mpz_class largest(Counters counters) const;
  Survey survey(Counters counters, const mpz_class& threshold) const;

  // Each counter must fit.
  void copy(Counters to, Counters from) const;

 private:
  void add_gathered(Counters sum, std::span<const Term> terms) const;  // of its width, and without their multipliers
  void add_scaled(Counters sum, Counters term, const mpz_class& factor);

  const VectorCode& code_;
  std::vector<std::byte> total_space_;
  std::vector<std::byte> partial_space_;
  std::vector<std::byte> widened_space_;
  mpz_class bound_;
};

}  // namespace shuffleproof::sweep
