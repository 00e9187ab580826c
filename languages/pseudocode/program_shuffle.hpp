// A shuffle in the program language.
#pragma once

#include <memory>

#include "languages/shuffle.hpp"

namespace shuffleproof {

std::unique_ptr<Shuffle> open_program_shuffle(Source source, std::uint64_t memory_bytes);

}  // namespace shuffleproof
