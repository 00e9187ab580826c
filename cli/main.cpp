// The program: one command line, in a process of its own.

#include "cli/command_line.hpp"
#include "cli/process.hpp"

int main(int count, char** arguments) {
  using namespace shuffleproof;
  prepare_for_sudden_ends();
  const auto show_progress = [](Invocation& invocation) { invocation.resources.progress = progress_display(); };
  return end_with(run_command_line(count, arguments, show_progress));
}
