// The one entry to the commands, from the words of a command line to text. The program and the playground both call it.
#pragma once

#include <functional>

#include "cli/invocation.hpp"

namespace shuffleproof {

// Results go to standard output or to the file that -o names. Whatever stops the command becomes a message on
// standard error, and a status. `adapt` may change the invocation before it runs, as to show its progress.
ExitStatus run_command_line(int count, char** arguments, const std::function<void(Invocation&)>& adapt);

}  // namespace shuffleproof
