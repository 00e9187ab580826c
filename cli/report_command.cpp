// `report`: a lecture on each shuffle, all on one page.
#include <unistd.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "report/page/page.hpp"
#include "support/deadline.hpp"
#include "support/errors.hpp"

namespace shuffleproof {

ExitStatus run_report(const Invocation& invocation, Output& output) {
  if (invocation.output_path.empty() && isatty(STDOUT_FILENO) != 0) {
    throw InputError("report writes a web page", "name its file, as in -o report.html");
  }

  std::vector<Lecture> lectures;
  std::vector<CheckResult> left_out;
  ExitStatus status = ExitStatus::answered;
  const auto tell_of = [&](const CheckResult& check) {
    if (check.verdict == Verdict::uniform || check.verdict == Verdict::biased) return;
    status = std::max(status, status_of(check.verdict));
    if (check.verdict == Verdict::error) return complain(output, check.reason);
    complain(output, fmt::format("{}: {}: {}", printable(check.shuffle), name_of(check.verdict), check.reason));
  };
  for (const ShuffleArgument& argument : invocation.shuffles) {
    try {
      const DeadlineScope scope(Deadline::after(invocation.timeout_seconds));
      const LectureRequest request{invocation.sizes, invocation.shuffles.size() == 1, argument.run};
      lectures.push_back(prepare_lecture(*open_argument(invocation, argument), request, invocation.resources));
      tell_of(lectures.back().check);
    } catch (...) {
      tell_of(left_out.emplace_back(CheckResult::of(argument.name, current_setback())));
    }
  }
  if (!lectures.empty()) write_page(output, lectures, left_out);
  return status;
}

}  // namespace shuffleproof
