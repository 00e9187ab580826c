// `check`: a verdict for each shuffle, and one file for their proofs.
#include <algorithm>
#include <new>

#include "cli/certificate_file.hpp"
#include "cli/commands.hpp"
#include "proofs/check.hpp"
#include "report/proof_writers.hpp"
#include "support/deadline.hpp"
#include "support/errors.hpp"

namespace shuffleproof {
namespace {

ExitStatus status_of(Verdict verdict) {
  if (verdict == Verdict::uniform) return ExitStatus::answered;
  if (verdict == Verdict::error) return ExitStatus::bad_input;
  return verdict == Verdict::undecided ? ExitStatus::undecided : ExitStatus::failed;
}

// Whatever goes wrong costs only this result. Several inputs may be checked at once, on different threads.
CheckResult check_input(const Invocation& invocation, const ShuffleArgument& argument, const Resources& resources) try {
  const DeadlineScope scope(Deadline::after(invocation.timeout_seconds));
  return check_shuffle(*open_argument(invocation, argument), invocation.sizes, resources);
} catch (const InputError& error) {
  return {.shuffle = argument.name, .verdict = Verdict::error, .reason = error.what()};
} catch (const Undecided& limit) {
  return {.shuffle = argument.name, .verdict = Verdict::undecided, .reason = limit.what()};
} catch (const std::bad_alloc&) {
  return {.shuffle = argument.name, .verdict = Verdict::undecided, .reason = std::string(out_of_memory)};
}

}  // namespace

ExitStatus run_check(const Invocation& invocation, Output& output) {
  CertificateFile certificate_file(invocation);
  std::vector<CheckResult> results;
  results.reserve(invocation.shuffles.size());
  for (const ShuffleArgument& argument : invocation.shuffles) {
    results.push_back(check_input(invocation, argument, invocation.resources));
  }
  invocation.resources.progress(1);

  ExitStatus status = ExitStatus::answered;
  std::vector<Certificate> certificates;
  for (CheckResult& result : results) {
    status = std::max(status, status_of(result.verdict));
    if (result.certificate) certificates.push_back(std::move(*result.certificate));
  }
  certificate_file.save(certificates);
  write_checks(output, invocation.format, results);
  return status;
}

}  // namespace shuffleproof
