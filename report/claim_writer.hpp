// Writes the results of divides.
#pragma once

#include "proofs/divides.hpp"
#include "report/format.hpp"
#include "report/output.hpp"

namespace shuffleproof {

void write_divides(Output& output, Format format, const DividesResult& result);

}  // namespace shuffleproof
