#include "cli/command_line.hpp"

#include "cli/arguments.hpp"
#include "cli/input_files.hpp"
#include "cli/parameters.hpp"
#include "report/result.hpp"
#include "support/errors.hpp"

namespace shuffleproof {
namespace {

ExitStatus run_or_throw(int count, char** arguments, const std::function<void(Invocation&)>& adapt) {
  Output standard_output;
  std::optional<Invocation> invocation = read_arguments(count, arguments, standard_output);
  if (!invocation) {
    standard_output.finish();
    return ExitStatus::answered;
  }
  check_parameters(*invocation);
  protect_inputs(*invocation);
  const bool has_one_input = invocation->shuffles.size() == 1 && !names_folder(invocation->shuffles.front());
  expand_ranges(*invocation);
  adapt(*invocation);
  std::optional<Output> file;
  if (!invocation->output_path.empty()) file.emplace(invocation->output_path);
  Output& output = file ? *file : standard_output;

  const ExitStatus status = invocation->command(*invocation, output);
  invocation->resources.progress(1);
  // A good file is never replaced by nothing, or by news of a mistyped name.
  const bool only_failed = output.is_empty() || (status == ExitStatus::bad_input && has_one_input);
  if (!file || !only_failed) output.finish();
  return status;
}

// For use in `catch (...)`.
ExitStatus complain_of_exception() try {
  const Setback setback = current_setback();
  complain((setback.verdict == Verdict::error ? "" : "undecided: ") + setback.problem.message());
  return status_of(setback.verdict);
} catch (const OutputError& error) {
  complain(error.what());
  return ExitStatus::bad_input;
} catch (const std::exception& bug) {
  complain(fmt::format("undecided, through a bug in shuffleproof; please report it: {}", bug.what()));
  return ExitStatus::undecided;
}

}  // namespace

ExitStatus run_command_line(int count, char** arguments, const std::function<void(Invocation&)>& adapt) try {
  return run_or_throw(count, arguments, adapt);
} catch (...) {
  return complain_of_exception();
}

}  // namespace shuffleproof
