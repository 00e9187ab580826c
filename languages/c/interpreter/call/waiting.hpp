// Where a program lets time pass, after which a clock may give another seed.
#pragma once

#include "languages/c/interpreter/call/call_graph.hpp"

namespace shuffleproof::c {

bool is_sleep(const Function& function);

// Whether the program may wait within a call of the function, or between two of them.
bool may_wait_within(Program& program, CallGraph& graph, Function& function);
bool may_wait_between(Program& program, CallGraph& graph, Function& function);

}  // namespace shuffleproof::c
