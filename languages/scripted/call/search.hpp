// Finds the shuffle in a file. The search is untrusted: the verdict is exact for whichever call it proposes.
#pragma once

#include "languages/common/call_record.hpp"
#include "languages/scripted/call/loaded_program.hpp"

namespace shuffleproof::scripted {

// Throws InputError if --function names no function, RivalShuffles if several are left, and Undecided if none is.
CallRecord find_call(LoadedProgram& loaded);

}  // namespace shuffleproof::scripted
