// Shows the working of a divisibility claim at one n. No verdict rests on it.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <string>
#include <vector>

#include "proofs/kernel/kernel.hpp"

namespace shuffleproof {

// A formula stands between dollar signs.
struct Working {
  std::vector<std::string> lines;  // the factorisations and the division, as far as they can be had and read
  std::string decisive;            // the prime or remainder that decides; empty if that is out of reach
};

Working show_working(const kernel::ArithmeticSubject& subject, std::int64_t n);

struct RemainderRow {
  enum class Status { worked_out, no_value, too_large };
  std::int64_t n;
  Status status = Status::worked_out;
  mpz_class remainder;  // from 0 to |divisor| - 1; or the dividend itself, if the divisor is 0
};

// A row for each size, or each prime one. Throws Undecided if there are too many.
std::vector<RemainderRow> remainders_at(const kernel::ArithmeticSubject& subject, const SizeRange& sizes);

}  // namespace shuffleproof
