// `divides`: settles one claim.
#include "cli/certificate_file.hpp"
#include "cli/commands.hpp"
#include "proofs/divides.hpp"
#include "report/claim_writer.hpp"
#include "support/deadline.hpp"

namespace shuffleproof {

ExitStatus run_divides(const Invocation& invocation, Output& output) {
  CertificateFile certificate_file(invocation);
  const DeadlineScope scope(Deadline::after(invocation.timeout_seconds));
  const DividesResult result =
      decide_divides({invocation.divisor, invocation.dividend}, invocation.negated, invocation.sizes);
  certificate_file.save(result.certificate ? std::span(&*result.certificate, 1) : std::span<const Certificate>());
  write_divides(output, invocation.format, result);
  if (result.verdict == ClaimVerdict::undecided) return ExitStatus::undecided;
  return result.verdict == ClaimVerdict::holds ? ExitStatus::answered : ExitStatus::failed;
}

}  // namespace shuffleproof
