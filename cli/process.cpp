#include "cli/process.hpp"

#include <fmt/core.h>
#include <gmp.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <string_view>

#include "report/output.hpp"
#include "support/errors.hpp"

namespace shuffleproof {
namespace {

bool has_status = false;

// Without allocating, so that it is safe in a signal handler.
void say_last_words(std::string_view cause, std::string_view remedy) {
  discard_drafts();
  for (const std::string_view part : {std::string_view("\nshuffleproof: "), cause, remedy, std::string_view("\n")}) {
    if (write(STDERR_FILENO, part.data(), part.size()) < 0) return;
  }
}

void on_interrupt(int signal) {
  say_last_words("interrupted", "; no file was changed by the unfinished work");
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// OpenMP calls exit(1) when it cannot start a thread, and that status would read as "faulty".
void on_early_exit() {
  if (has_status) return;
  say_last_words("undecided: the threads could not be started", "; try fewer, as with --threads 1");
  std::_Exit(static_cast<int>(ExitStatus::undecided));
}

// GMP cannot recover from a failed allocation, and its manual forbids throwing through it.
void* allocated(void* memory) {
  if (memory != nullptr) return memory;
  say_last_words(out_of_memory, "; try a smaller n");
  std::_Exit(static_cast<int>(ExitStatus::undecided));
}

}  // namespace

void prepare_for_sudden_ends() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal, on_interrupt) == SIG_IGN) std::signal(signal, SIG_IGN);  // as under nohup
  }
  // These then come as errors from write(), which Output reports.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::atexit(on_early_exit);
  mp_set_memory_functions([](std::size_t bytes) { return allocated(std::malloc(bytes)); },
                          [](void* old, std::size_t, std::size_t bytes) { return allocated(std::realloc(old, bytes)); },
                          nullptr);
}

int end_with(ExitStatus status) {
  has_status = true;
  return static_cast<int>(status);
}

std::function<void(double)> progress_display() {
  if (isatty(STDERR_FILENO) == 0) return [](double) {};
  using Clock = std::chrono::steady_clock;
  using std::chrono::milliseconds;
  struct Display {
    std::mutex mutex;
    Clock::time_point due = Clock::now() + milliseconds(500);
    bool is_shown = false;
  };
  return [display = std::make_shared<Display>()](double share) {
    const std::lock_guard lock(display->mutex);
    if (share >= 1) {
      if (display->is_shown) fmt::print(stderr, "\r{:40}\r", "");
      display->is_shown = false;
    } else if (Clock::now() >= display->due) {
      constexpr int length = 24;
      fmt::print(stderr, "\rworking [{:<{}}] {:2}%", std::string(static_cast<std::size_t>(share * length), '#'), length,
                 static_cast<int>(share * 100));
      display->is_shown = true;
      display->due = Clock::now() + milliseconds(100);
    }
  };
}

}  // namespace shuffleproof
