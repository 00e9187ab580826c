// The commands. Each writes its results and returns the exit status; see docs/commands.md.
#pragma once

#include "cli/invocation.hpp"

namespace shuffleproof {

ExitStatus run_count(const Invocation& invocation, Output& output);
ExitStatus run_paths(const Invocation& invocation, Output& output);
ExitStatus run_trace(const Invocation& invocation, Output& output);
ExitStatus run_positions(const Invocation& invocation, Output& output);
ExitStatus run_draws(const Invocation& invocation, Output& output);
ExitStatus run_chance(const Invocation& invocation, Output& output);
ExitStatus run_check(const Invocation& invocation, Output& output);
ExitStatus run_grade(const Invocation& invocation, Output& output);
ExitStatus run_divides(const Invocation& invocation, Output& output);
ExitStatus run_verify(const Invocation& invocation, Output& output);
ExitStatus run_report(const Invocation& invocation, Output& output);
ExitStatus run_list(const Invocation& invocation, Output& output);
ExitStatus run_show(const Invocation& invocation, Output& output);

}  // namespace shuffleproof
