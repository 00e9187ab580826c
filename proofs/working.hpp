// Shows the working of a divisibility claim at one n. No verdict rests on it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "proofs/certificate.hpp"
#include "proofs/kernel/kernel.hpp"

namespace shuffleproof {

struct Working {
  std::vector<std::string> lines;  // the factorisations and the division, as far as they can be had and read
  std::string decisive;            // the prime or remainder that decides; empty if that is out of reach
};

Working show_working(const Sides& sides, const kernel::ArithmeticSubject& subject, std::int64_t n);

}  // namespace shuffleproof
