#include "support/resources.hpp"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <fstream>

#ifdef _OPENMP
#include <omp.h>
#endif

#include "support/deadline.hpp"
#include "support/errors.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {
constexpr const char* remedy_for_memory = "try a smaller n, or raise --max-memory";

#ifndef _OPENMP
// A build without OpenMP, such as the playground's, has one thread.
int omp_get_num_procs() { return 1; }
int omp_get_thread_num() { return 0; }
#endif
}  // namespace

Resources Resources::of_this_machine() {
  auto memory = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  if (std::uint64_t container = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> container) {
    memory = std::min(memory, container);
  }
  if (rlimit cap{}; getrlimit(RLIMIT_AS, &cap) == 0) memory = std::min<std::uint64_t>(memory, cap.rlim_cur);
  Resources resources;
  resources.threads = omp_get_num_procs();
  resources.memory_bytes = memory / 4 * 3;
  return resources;
}

void Resources::require_memory(const mpz_class& bytes, std::string_view job) const {
  if (bytes <= memory_bytes) return;
  throw Undecided(fmt::format("{} needs {} of memory, and the limit is {}", job, readable_bytes(bytes),
                              readable_bytes(memory_bytes)),
                  remedy_for_memory);
}

void refuse_more_memory(std::string_view job, std::uint64_t memory_bytes) {
  throw Undecided(fmt::format("{} needs more memory than the limit of {}", job, readable_bytes(memory_bytes)),
                  remedy_for_memory);
}

void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t, int)>& body) {
  if (threads <= 1 || count <= 1) {
    for (std::size_t index = 0; index < count; ++index) body(index, 0);
    return;
  }
  const std::optional<Deadline> deadline = current_deadline();
  const std::size_t chunk = std::max<std::size_t>(1, count / (64 * static_cast<std::size_t>(threads)));
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
#pragma omp parallel num_threads(threads)
  {
    const DeadlineScope scope(deadline);
#pragma omp for schedule(dynamic, chunk) nowait
    for (std::size_t index = 0; index < count; ++index) {
      if (failed) continue;
      try {
        body(index, omp_get_thread_num());
      } catch (...) {
        if (!failed.exchange(true)) failure = std::current_exception();
      }
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace shuffleproof
