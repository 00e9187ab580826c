// `verify`: checks saved proofs.
#include <algorithm>

#include "cli/commands.hpp"
#include "proofs/verify.hpp"
#include "report/proof_writers.hpp"
#include "support/deadline.hpp"

namespace shuffleproof {
namespace {

ExitStatus status_of(Validity validity) {
  if (validity == Validity::valid) return ExitStatus::answered;
  if (validity == Validity::invalid) return ExitStatus::failed;
  return validity == Validity::error ? ExitStatus::bad_input : ExitStatus::undecided;
}

}  // namespace

ExitStatus run_verify(const Invocation& invocation, Output& output) {
  std::vector<VerifyResult> results;
  ExitStatus status = ExitStatus::answered;
  for (const std::string& path : invocation.certificates) {
    const DeadlineScope scope(Deadline::after(invocation.timeout_seconds));
    for (VerifyResult& result : verify_file(path, invocation.resources.memory_bytes)) {
      status = std::max(status, status_of(result.validity));
      results.push_back(std::move(result));
    }
  }
  write_verifications(output, invocation.format, results);
  return status;
}

}  // namespace shuffleproof
