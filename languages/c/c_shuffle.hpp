// A shuffle written in C or C++. The work is done by a separate program, the only one that needs LLVM.
#pragma once

#include <memory>

#include "languages/shuffle.hpp"

namespace shuffleproof {

// Compiles the text once, for every size. Throws InputError if it does not compile or the interpreter is not
// installed, and Undecided if no shuffle can be found in it.
std::unique_ptr<Shuffle> open_c_shuffle(Source source, std::uint64_t memory_bytes);

// So that processes which are forked from now on precompile the standard headers once between them.
void share_c_preambles();

}  // namespace shuffleproof
