// What the process does about its surroundings: signals, a lack of memory, and a person waiting at a terminal.
#pragma once

#include <functional>

#include "support/verdict.hpp"

namespace shuffleproof {

// After this, Ctrl-C or a library that gives up gives a message, and removes any half-written file.
void prepare_for_sudden_ends();

// For main to return. Any other exit counts as a sudden end.
int end_with(ExitStatus status);

// Shows the share of a job that is done on standard error, if that is a terminal and the job is slow. 1 clears it.
std::function<void(double)> progress_display();

}  // namespace shuffleproof
