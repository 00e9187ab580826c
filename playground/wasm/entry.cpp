// What the playground's worker calls: the command line, with the browser in place of a terminal.

#include <emscripten/emscripten.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "cli/command_line.hpp"
#include "cli/commands.hpp"
#include "cli/grading.hpp"
#include "languages/c/c_shuffle.hpp"
#include "report/page/answer.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/limits.hpp"

// clang-format off
EM_JS(void, tell_progress, (double share), { Module["onProgress"](share); })
// clang-format on

namespace shuffleproof {
namespace {

// `check`, written as HTML.
ExitStatus run_answer(const Invocation& invocation, Output& output) {
  ExitStatus status = ExitStatus::answered;
  for (const CheckResult& result : check_all(invocation)) {
    page::write_answer(output, result);
    status = std::max(status, status_of(result.verdict));
  }
  return status;
}

void redirect(int descriptor, const char* path) {
  const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
  dup2(file, descriptor);
  close(file);
}

// The words end in a zero byte each.
std::vector<char*> words_in(std::string& line) {
  std::vector<char*> words;
  for (std::size_t start = 0; start < line.size(); start = line.find('\0', start) + 1) words.push_back(&line[start]);
  return words;
}

}  // namespace

// In place of languages/c/c_shuffle.cpp, which starts other programs.
std::unique_ptr<Shuffle> open_c_shuffle(Source source, std::uint64_t /*memory_bytes*/) {
  throw InputError(Problem{.source = source.name,
                           .cause = "C and C++ need a compiler, which the playground does not have",
                           .remedy = fmt::format("use the command line: `shuffleproof check {}`", source.name)});
}

void share_c_preambles() {}

// In place of cli/grade_command.cpp, likewise.
ExitStatus run_grade(const Invocation& /*invocation*/, Output& /*output*/) {
  throw InputError("the playground cannot grade a class", "use the command line");
}

// Reads its command line from /request, and writes to /stdout and /stderr. Those files lie in the worker's memory.
extern "C" EMSCRIPTEN_KEEPALIVE int run_request(bool check_as_html) {
  redirect(STDOUT_FILENO, "/stdout");
  redirect(STDERR_FILENO, "/stderr");
  std::string line = read_file("/request", limits::source_bytes);
  std::vector<char*> words = words_in(line);
  return static_cast<int>(run_command_line(static_cast<int>(words.size()), words.data(), [&](Invocation& invocation) {
    invocation.resources.progress = tell_progress;
    if (check_as_html && invocation.command == run_check) invocation.command = run_answer;
  }));
}

}  // namespace shuffleproof
