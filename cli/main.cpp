// Runs one command, and turns whatever stops it into a message and an exit status.
#include <algorithm>
#include <cstdio>

#include "cli/arguments.hpp"
#include "cli/process.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace shuffleproof {
namespace {

void protect_inputs(const Invocation& invocation) {
  std::vector<std::string> in_use = invocation.certificates;
  for (const ShuffleArgument& argument : invocation.shuffles) {
    if (!argument.program) in_use.push_back(argument.name);
  }
  const auto claim = [&](std::string_view option, const std::string& path) {
    const auto is_it = [&](const std::string& used) { return used == path || is_same_file(used, path); };
    if (!path.empty() && std::ranges::any_of(in_use, is_it)) {
      throw InputError(fmt::format("{} {}: this command already uses that file; name another", option, path));
    }
    in_use.push_back(path);
  };
  claim("-o", invocation.output_path);
  claim("--certificate", invocation.certificate_path);
}

ExitStatus run(int count, char** arguments) {
  Output standard_output;
  std::optional<Invocation> invocation = read_arguments(count, arguments, standard_output);
  if (!invocation) {
    standard_output.finish();
    return ExitStatus::answered;
  }
  check_parameters(*invocation);
  protect_inputs(*invocation);
  invocation->resources.progress = progress_display();
  std::optional<Output> file;
  if (!invocation->output_path.empty()) file.emplace(invocation->output_path);
  Output& output = file ? *file : standard_output;

  const ExitStatus status = invocation->command(*invocation, output);
  invocation->resources.progress(1);
  // A good file is never replaced by nothing, or by news of a mistyped name.
  const bool only_failed = output.is_empty() || (status == ExitStatus::bad_input && invocation->shuffles.size() == 1 &&
                                                 !is_folder(invocation->shuffles.front().name));
  if (!file || !only_failed) output.finish();
  return status;
}

ExitStatus complain(std::string_view message, ExitStatus status) {
  std::fputs(fmt::format("shuffleproof: {}\n", printable(message)).c_str(), stderr);
  return status;
}

// For use in `catch (...)`.
ExitStatus complain_of_exception() try {
  const Setback setback = current_setback();
  return complain((setback.verdict == Verdict::error ? "" : "undecided: ") + setback.reason,
                  status_of(setback.verdict));
} catch (const OutputError& error) {
  return complain(error.what(), ExitStatus::bad_input);
} catch (const std::exception& bug) {
  return complain(fmt::format("undecided, through a bug in shuffleproof; please report it: {}", bug.what()),
                  ExitStatus::undecided);
}

}  // namespace
}  // namespace shuffleproof

int main(int count, char** arguments) {
  shuffleproof::prepare_for_sudden_ends();
  try {
    return shuffleproof::end_with(shuffleproof::run(count, arguments));
  } catch (...) {
    return shuffleproof::end_with(shuffleproof::complain_of_exception());
  }
}
