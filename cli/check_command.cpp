// `check`: a verdict for each shuffle, and one file for their proofs.
#include <algorithm>

#include "cli/certificate_file.hpp"
#include "cli/commands.hpp"
#include "cli/grading.hpp"
#include "report/proof_writers.hpp"

namespace shuffleproof {

ExitStatus run_check(const Invocation& invocation, Output& output) {
  CertificateFile certificate_file(invocation);
  std::vector<CheckResult> results = check_all(invocation);
  invocation.resources.progress(1);

  ExitStatus status = ExitStatus::answered;
  std::vector<Certificate> certificates;
  for (CheckResult& result : results) {
    status = std::max(status, status_of(result.verdict));
    if (result.certificate) certificates.push_back(std::move(*result.certificate));
  }
  certificate_file.save(certificates);
  write_checks(output, invocation.format, results, invocation.verbose ? Detail::full : Detail::brief);
  return status;
}

}  // namespace shuffleproof
