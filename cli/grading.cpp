#include "cli/grading.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <filesystem>

#include "languages/catalogue/catalogue.hpp"
#include "support/deadline.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/limits.hpp"

namespace shuffleproof {
namespace {

namespace fs = std::filesystem;

struct Job {
  ShuffleArgument argument;
  std::optional<double> timeout_seconds;
  std::string refusal;  // why it is not even opened
};

void add_folder(const fs::path& folder, double timeout_seconds, std::vector<Job>& jobs) {
  std::error_code error;
  std::vector<fs::directory_entry> entries;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (!entry->path().filename().string().starts_with('.')) entries.push_back(*entry);
  }
  if (error) jobs.push_back({{folder}, {}, fmt::format("cannot read {}: {}", folder.string(), error.message())});
  std::sort(entries.begin(), entries.end());
  for (const fs::directory_entry& entry : entries) {
    const std::string path = entry.path();
    const fs::file_type type = entry.symlink_status(error).type();
    if (type == fs::file_type::directory) {
      add_folder(entry.path(), timeout_seconds, jobs);
    } else if (is_shuffle_file(path)) {
      // A link could lead to a file that the student must not see quoted.
      const bool is_plain = type == fs::file_type::regular;
      jobs.push_back(
          {{path}, timeout_seconds, is_plain ? "" : path + ": it is a link or a device; submit the file itself"});
    }
  }
}

std::vector<Job> jobs_of(const Invocation& invocation) {
  std::vector<Job> jobs;
  for (const ShuffleArgument& argument : invocation.shuffles) {
    if (argument.program || find_in_catalogue(argument.name) != nullptr || !is_folder(argument.name)) {
      jobs.push_back({argument, invocation.timeout_seconds});
      continue;
    }
    const std::size_t earlier = jobs.size();
    add_folder(argument.name, invocation.timeout_seconds.value_or(limits::submission_seconds), jobs);
    if (jobs.size() == earlier)
      jobs.push_back({argument, {}, argument.name + ": it holds no .c, .cpp or .shuffle file"});
  }
  return jobs;
}

CheckResult check_one(const Invocation& invocation, const Job& job, const Resources& resources) try {
  if (!job.refusal.empty()) throw InputError(job.refusal);
  const DeadlineScope scope(Deadline::after(job.timeout_seconds));
  return check_shuffle(*open_argument(invocation, job.argument), invocation.sizes, resources);
} catch (...) {
  return CheckResult::of(job.argument.name, current_setback());
}

}  // namespace

std::vector<CheckResult> check_all(const Invocation& invocation) {
  const std::vector<Job> jobs = jobs_of(invocation);
  const Resources& all = invocation.resources;
  if (jobs.size() == 1) return {check_one(invocation, jobs[0], all)};

  // Each job may have all of --max-memory, so that no verdict depends on the number of threads.
  const Resources each{.threads = 1, .memory_bytes = all.memory_bytes};
  std::vector<CheckResult> results(jobs.size());
  std::atomic<std::size_t> done = 0;
  parallel_for(jobs.size(), all.threads, [&](std::size_t index, int) {
    results[index] = check_one(invocation, jobs[index], each);
    all.progress(static_cast<double>(++done) / static_cast<double>(jobs.size()));
  });
  return results;
}

}  // namespace shuffleproof
