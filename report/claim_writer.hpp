// Writes the results of divides: a verdict for each, with its proof and its table of remainders if it has them.
#pragma once

#include <span>

#include "proofs/claims/divides.hpp"
#include "report/format.hpp"
#include "report/output.hpp"

namespace shuffleproof {

void write_divides(Output& output, Format format, std::span<const DividesResult> results);

}  // namespace shuffleproof
