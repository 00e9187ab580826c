#include "cli/grading.hpp"

#include <algorithm>
#include <atomic>
#include <iterator>
#include <set>

#include "cli/input_files.hpp"
#include "languages/table.hpp"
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

// One result, or one for each of several shuffles that are rivals.
std::vector<CheckResult> check_one(const Invocation& invocation, const Job& job, const Resources& resources) {
  std::vector<CheckResult> results;
  const auto check = [&](Shuffle& shuffle) { results.push_back(check_shuffle(shuffle, invocation.sizes, resources)); };
  const auto refuse = [&](const Setback& setback) { results.push_back(CheckResult::of(job.argument.name, setback)); };
  try {
    if (job.refusal) throw InputError(*job.refusal);
    const DeadlineScope scope(Deadline::after(job.timeout_seconds));
    for_each_shuffle(source_of(invocation, job.argument), invocation.resources.memory_bytes, check, refuse);
  } catch (...) {
    refuse(current_setback());
  }
  for (CheckResult& result : results) {
    if (job.argument.run)
      result.shuffle = result.run.emplace(RunOfRange{result.shuffle, job.argument.run->values}).label();
  }
  return results;
}

}  // namespace

std::vector<CheckResult> check_all(const Invocation& invocation) {
  const std::vector<Job> jobs = jobs_of(invocation);
  const Resources& all = invocation.resources;
  if (jobs.size() == 1) return check_one(invocation, jobs[0], all);

  // Each job may have all of --max-memory, so that no verdict depends on the number of threads.
  const Resources each{.threads = 1, .memory_bytes = all.memory_bytes};
  std::vector<std::vector<CheckResult>> results_of_jobs(jobs.size());
  std::atomic<std::size_t> done = 0;
  parallel_for(jobs.size(), all.threads, [&](std::size_t index, int) {
    results_of_jobs[index] = check_one(invocation, jobs[index], each);
    all.progress(static_cast<double>(++done) / static_cast<double>(jobs.size()));
  });
  std::vector<CheckResult> results;
  for (std::vector<CheckResult>& of_job : results_of_jobs) std::ranges::move(of_job, std::back_inserter(results));
  return results;
}

}  // namespace shuffleproof
