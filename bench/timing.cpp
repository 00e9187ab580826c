#include "bench/timing.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <sstream>
#include <stdexcept>

#include "support/files.hpp"

namespace shuffleproof::bench {
namespace {

Timing time_once(const Command& command) {
  std::vector<char*> arguments;
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  unlink(output_file.c_str());  // so that no run pays for freeing the last one's output
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output_file.c_str(), O_WRONLY | O_CREAT, 0666);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);

  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &files, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::runtime_error("cannot run " + command[0]);
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  if (!WIFEXITED(status)) throw std::runtime_error(command[0] + " crashed; see " + output_file);
  return {taken.count(), static_cast<std::uint64_t>(usage.ru_maxrss) * 1024, WEXITSTATUS(status)};
}

}  // namespace

Timing time_of(const Command& command, int least_runs, double seconds_to_spend) {
  std::vector<Timing> runs;
  for (double spent = 0; std::ssize(runs) < least_runs || spent < seconds_to_spend; spent += runs.back().seconds) {
    runs.push_back(time_once(command));
  }
  std::ranges::sort(runs, {}, &Timing::seconds);
  return runs[runs.size() / 2];
}

Timing time_of_answer(const Command& command, int least_runs) {
  const Timing timing = time_of(command, least_runs);
  if (timing.status > 1) throw std::runtime_error("no answer: " + read_file(output_file, SIZE_MAX));
  return timing;
}

Command shuffleproof(const std::string& arguments, const Command& more) {
  Command command{"build/shuffleproof"};
  std::istringstream words(arguments);
  for (std::string word; words >> word;) command.push_back(word);
  command.insert(command.end(), more.begin(), more.end());
  return command;
}

std::string in_words(double seconds) {
  return seconds < 1 ? fmt::format("{:.{}f} ms", seconds * 1000, seconds < 0.01 ? 1 : 0)
                     : fmt::format("{:.2f} s", seconds);
}

}  // namespace shuffleproof::bench
