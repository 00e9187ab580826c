#include "cli/grading.hpp"

#include <atomic>
#include <set>

#include "cli/input_files.hpp"
#include "report/result.hpp"
#include "support/deadline.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/limits.hpp"

namespace shuffleproof {
namespace {

struct Job {
  ShuffleArgument argument;
  std::optional<double> timeout_seconds;
  std::optional<Problem> refusal;  // why it is not even opened
};

void name_other_files(const Invocation& invocation, const std::set<std::string>& paths) {
  std::string names;
  for (const std::string& path : paths) {
    if (!is_same_file(path, invocation.output_path) && !is_same_file(path, invocation.certificate_path))
      names += "\n" + printable(path);
  }
  if (!names.empty()) complain("these files were not judged, as their names do not mark them as code:" + names);
}

std::vector<Job> jobs_of(const Invocation& invocation) {
  std::vector<Job> jobs;
  std::set<std::string> other_files;
  for (const ShuffleArgument& argument : invocation.shuffles) {
    if (!names_folder(argument)) {
      jobs.push_back({argument, invocation.timeout_seconds});
      continue;
    }
    const FolderContents contents = contents_of(argument.name, invocation.shuffle_options);
    for (const Submission& submission : contents.submissions) {
      jobs.push_back({{submission.path, std::nullopt, argument.run},
                      invocation.timeout_seconds.value_or(limits::submission_seconds),
                      submission.refusal});
    }
    other_files.insert(contents.other_files.begin(), contents.other_files.end());
  }
  name_other_files(invocation, other_files);
  return jobs;
}

CheckResult judge(const Invocation& invocation, const Job& job, const Resources& resources) try {
  if (job.refusal) throw InputError(*job.refusal);
  const DeadlineScope scope(Deadline::after(job.timeout_seconds));
  return check_shuffle(*open_argument(invocation, job.argument), invocation.sizes, resources);
} catch (...) {
  return CheckResult::of(job.argument.name, current_setback());
}

CheckResult check_one(const Invocation& invocation, const Job& job, const Resources& resources) {
  CheckResult result = judge(invocation, job, resources);
  if (job.argument.run)
    result.shuffle = result.run.emplace(RunOfRange{result.shuffle, job.argument.run->values}).label();
  return result;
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
