// What a job may use of the machine. None of it changes a result.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

namespace shuffleproof {

// Throws Undecided, for a job whose need was not known ahead and that has now passed --max-memory.
[[noreturn]] void refuse_more_memory(std::string_view job, std::uint64_t memory_bytes);

struct Resources {
  int threads = 1;
  std::uint64_t memory_bytes = std::uint64_t{1} << 30;
  // Told now and then, by one thread at a time, what share of a long job is done.
  std::function<void(double)> progress = [](double) {};

  // Throws Undecided if the job, such as "counting the 120 orders", needs more than is allowed.
  void require_memory(const mpz_class& bytes, std::string_view job) const;

  // Every core, and three quarters of the memory that the machine or its container has.
  static Resources of_this_machine();
};

// Calls body(index, worker) for each index below count, with worker below threads. The workers share the caller's
// deadline, and the first exception stops the rest and is thrown again here.
void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t, int)>& body);

}  // namespace shuffleproof
