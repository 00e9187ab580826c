// The time limit of --timeout. Long loops poll it.
#pragma once

#include <chrono>
#include <optional>

namespace shuffleproof {

struct Deadline {
  std::chrono::steady_clock::time_point moment;
  std::chrono::duration<double> allowed;

  static std::optional<Deadline> after(std::optional<double> seconds);
};

// Puts this thread under a deadline, or under none, until the scope ends.
class DeadlineScope {
 public:
  explicit DeadlineScope(std::optional<Deadline> deadline);
  ~DeadlineScope();
  DeadlineScope(const DeadlineScope&) = delete;
  DeadlineScope& operator=(const DeadlineScope&) = delete;

 private:
  std::optional<Deadline> outer_;
};

std::optional<Deadline> current_deadline();

// Throws Undecided once this thread's deadline has passed.
void poll_deadline();

}  // namespace shuffleproof
