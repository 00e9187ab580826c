// `divides`: settles a claim, for each value of its constants.
#include <algorithm>

#include "cli/certificate_file.hpp"
#include "cli/commands.hpp"
#include "cli/parameters.hpp"
#include "proofs/claims/divides.hpp"
#include "proofs/kernel/arithmetic/values.hpp"
#include "proofs/subject.hpp"
#include "report/claim_writer.hpp"
#include "support/deadline.hpp"

namespace shuffleproof {
namespace {

SizeRange range_with_end(const Invocation& invocation, const std::string& option) {
  if (invocation.sizes && invocation.sizes->last) return *invocation.sizes;
  throw InputError(option + " needs a range with an end", "give one such as -n 2..100");
}

void require_a_prime(const SizeRange& sizes) {
  for (std::int64_t n = sizes.first; !kernel::is_prime(n); ++n) {
    if (n == sizes.last) throw InputError("--primes leaves no n, as none in that range is prime", "give a wider range");
  }
}

Sides sides_of(const Invocation& invocation, const RunOfRange& run) {
  Sides sides{invocation.divisor, invocation.dividend, {}, invocation.primes_only};
  for (const auto& [name, value] : invocation.shuffle_options.parameters) sides.constants[in_lower_case(name)] = value;
  for (const auto& [name, value] : run.values) sides.constants[in_lower_case(name)] = value;
  return sides;
}

ExitStatus status_of(ClaimVerdict verdict) {
  if (verdict == ClaimVerdict::undecided) return ExitStatus::undecided;
  return verdict == ClaimVerdict::holds ? ExitStatus::answered : ExitStatus::failed;
}

}  // namespace

ExitStatus run_divides(const Invocation& invocation, Output& output) {
  if (invocation.primes_only) require_a_prime(range_with_end(invocation, "--primes"));
  CertificateFile certificate_file(invocation);
  std::vector<DividesResult> results;
  std::vector<Certificate> certificates;
  ExitStatus status = ExitStatus::answered;
  for (const RunOfRange& run : runs_of(invocation)) {
    const DeadlineScope scope(Deadline::after(invocation.timeout_seconds));
    const Sides sides = sides_of(invocation, run);
    std::vector<RemainderRow> table;
    if (invocation.table) table = remainders_at(subject_of(sides), range_with_end(invocation, "--table"));
    DividesResult& result = results.emplace_back(decide_divides(sides, invocation.negated, invocation.sizes));
    result.table = std::move(table);
    if (result.certificate) certificates.push_back(*result.certificate);
    status = std::max(status, status_of(result.verdict));
  }
  certificate_file.save(certificates);
  write_divides(output, invocation.format, results);
  return status;
}

}  // namespace shuffleproof
