// A pool of processes, so that a job that crashes or hangs costs only its own result.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <variant>

#include "support/errors.hpp"

namespace shuffleproof::grading {

struct Jobs {
  std::size_t count = 0;
  int workers = 1;
  double seconds_each = 0;  // after which the worker is killed

  // Runs in a worker, which is a fork of this process. Each worker gets its jobs in ascending order.
  std::function<std::string(std::size_t index)> work;

  // Runs in this process, once for each job, with what `work` returned or with why it never did.
  std::function<void(std::size_t index, const std::variant<std::string, Problem>& outcome)> done;
};

// This process must have no other threads. Throws Undecided if it cannot fork.
void run_in_workers(const Jobs& jobs);

}  // namespace shuffleproof::grading
