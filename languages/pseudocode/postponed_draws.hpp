// A machine that makes a draw only when its value is needed, and only as far as it is needed.
//
// A state may hold numbers whose draws are still open: each is a line over a run of equally likely values, and the
// runs are independent. A node is an instruction that needs one run to be split, and has an edge for each part. So a
// table of draws adds no states, two draws that are the digits of one number become one run, and the digits of one
// draw are taken one by one. The paths are as many as the program's, and as likely, but their values mean nothing.
#pragma once

#include <memory>

#include "languages/pseudocode/program_machine.hpp"

namespace shuffleproof::language {

// Null unless a trial path shows that plain exploring would have far more to tell apart. A fault in its graph may be
// its own: a cell is emptied once the draw in it has been made, and so is a draw that was joined to another.
std::unique_ptr<Machine> postponing_machine(const Source& source, const Compiled& program, int cards);

}  // namespace shuffleproof::language
