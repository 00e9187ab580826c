// Writes the results of check and verify. The table formats have one row for each result.
#pragma once

#include <span>

#include "proofs/check.hpp"
#include "proofs/verify.hpp"
#include "report/format.hpp"
#include "report/output.hpp"

namespace shuffleproof {

// JSON always has the full detail.
void write_checks(Output& output, Format format, std::span<const CheckResult> results, Detail detail);
void write_verifications(Output& output, Format format, std::span<const VerifyResult> results);

}  // namespace shuffleproof
