#include "report/result.hpp"

#include <cstdio>

namespace shuffleproof {

ExitStatus ResultHead::status() const { return failure ? status_of(failure->verdict) : ExitStatus::answered; }

std::string ResultHead::title() const {
  return fmt::format("{}{}, n = {}", shuffle, notes.subject.empty() ? "" : " (" + notes.subject + ")", n);
}

void write_failure(Output& output, Format format, const ResultHead& result) {
  if (!result.failure) return;
  const Failure& failure = *result.failure;
  if (format == Format::text && failure.verdict == Verdict::faulty) {
    separate(output);
    output.print("{}: {}\n", printable(result.title()), output.painted("faulty", Colour::red));
    return output.write_wrapped(printable(failure.reason), 2);
  }
  if (failure.verdict == Verdict::error) return fmt::print(stderr, "shuffleproof: {}\n", printable(failure.reason));
  if (format == Format::json) return;
  output.flush();
  fmt::print(stderr, "shuffleproof: {}: {}: {}\n", printable(result.title()), name_of(failure.verdict),
             printable(failure.reason));
}

void write_notes(Output& output, const Notes& notes) {
  for (const std::string& assumption : notes.assumes) output.write_wrapped("Assumes: " + printable(assumption));
  for (const std::string& warning : notes.warnings) output.write_wrapped("Warning: " + printable(warning));
}

void separate(Output& output) {
  if (!output.is_empty()) output.write("\n");
}

}  // namespace shuffleproof
