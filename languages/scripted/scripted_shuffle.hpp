// A shuffle written in Python, Java, JavaScript or TypeScript.
#pragma once

#include <memory>

#include "languages/shuffle.hpp"

namespace shuffleproof {

// Throws InputError for a mistake of syntax, or if the interpreter was not built, and Undecided if no shuffle can be
// found in the file.
std::unique_ptr<Shuffle> open_scripted_shuffle(Source source, std::uint64_t memory_bytes);

}  // namespace shuffleproof
