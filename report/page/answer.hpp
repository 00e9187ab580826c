// A verdict with its remarks, as the playground shows it beside the editor.
#pragma once

#include "proofs/check.hpp"
#include "report/output.hpp"

namespace shuffleproof::page {

// An <article>, which also tells the editor its part: data-shuffle, and where they apply data-line (of a fault, an
// error or a limit), data-cause and data-mended.
void write_answer(Output& output, const CheckResult& check);

}  // namespace shuffleproof::page
