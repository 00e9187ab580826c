#include "support/deadline.hpp"

#include <fmt/core.h>

#include <utility>

#include "support/errors.hpp"

namespace shuffleproof {
namespace {
using Clock = std::chrono::steady_clock;
thread_local std::optional<Deadline> thread_deadline;
}  // namespace

std::optional<Deadline> Deadline::after(std::optional<double> seconds) {
  if (!seconds) return std::nullopt;
  const std::chrono::duration<double> allowed(*seconds);
  return Deadline{Clock::now() + std::chrono::duration_cast<Clock::duration>(allowed), allowed};
}

DeadlineScope::DeadlineScope(std::optional<Deadline> deadline) : outer_(std::exchange(thread_deadline, deadline)) {}

DeadlineScope::~DeadlineScope() { thread_deadline = outer_; }

std::optional<Deadline> current_deadline() { return thread_deadline; }

void poll_deadline() {
  if (thread_deadline && Clock::now() >= thread_deadline->moment) {
    throw Undecided(fmt::format("the time limit of {} s ran out", thread_deadline->allowed.count()),
                    "raise --timeout, or try a smaller n");
  }
}

}  // namespace shuffleproof
