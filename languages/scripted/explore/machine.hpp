// The machine of a call at one size: it runs a state to its next draws, in every way that it can.
#pragma once

#include <memory>

#include "enumerate/graph/machine.hpp"
#include "languages/scripted/call/setting.hpp"

namespace shuffleproof::scripted {

// The machine must not outlive the program. Throws Undecided if the call cannot be set up on so many cards.
std::unique_ptr<Machine> make_machine(LoadedProgram& loaded, const CallRecord& record, int cards);

}  // namespace shuffleproof::scripted
