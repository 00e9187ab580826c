// Keeps a rule within its limits of work and memory.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <string>

#include "support/deadline.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/resources.hpp"

namespace shuffleproof::kernel {

inline std::uint64_t limbs(const mpz_class& number) { return mpz_size(number.get_mpz_t()); }
inline std::uint64_t limbs(const mpq_class& number) { return limbs(number.get_num()) + limbs(number.get_den()); }

inline void add_product(mpz_class& sum, const mpz_class& left, const mpz_class& right) {
  mpz_addmul(sum.get_mpz_t(), left.get_mpz_t(), right.get_mpz_t());
}

class Budget {
 public:
  explicit Budget(const char* job, std::uint64_t memory_bytes = UINT64_MAX,
                  std::uint64_t most_work = limits::kernel_work)
      : job_(job), memory_bytes_(memory_bytes), most_work_(most_work) {}

  // A unit of work is about one operation on a limb.
  void spend(std::uint64_t work) {
    work_ += work;
    if (work_ < next_poll_) return;
    if (work_ > most_work_) throw Undecided(std::string(job_) + " takes more work than the limit allows");
    poll_deadline();
    next_poll_ = work_ + 1'000'000;
  }

  void hold(std::uint64_t bytes) {
    bytes_ += bytes;
    if (bytes_ > limits::kernel_bytes) throw Undecided(std::string(job_) + " takes more memory than the limit allows");
    if (bytes_ > memory_bytes_) refuse_more_memory(job_, memory_bytes_);
  }
  void release(std::uint64_t bytes) { bytes_ -= bytes; }

 private:
  const char* job_;
  std::uint64_t memory_bytes_;
  std::uint64_t most_work_;
  std::uint64_t work_ = 0;
  std::uint64_t next_poll_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace shuffleproof::kernel
