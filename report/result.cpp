#include "report/result.hpp"

#include <cstdio>

#include "support/errors.hpp"

namespace shuffleproof {

Failure faulty(FaultPath path) {
  std::string reason = describe(path);
  return {Verdict::faulty, std::move(reason), std::move(path)};
}

Failure current_failure() {
  Setback setback = current_setback();
  return {setback.verdict, std::move(setback.reason)};
}

ExitStatus ResultHead::status() const { return failure ? status_of(failure->verdict) : ExitStatus::answered; }

std::string ResultHead::title() const {
  return fmt::format("{}{}, n = {}", shuffle, notes.subject.empty() ? "" : " (" + notes.subject + ")", n);
}

void work_on_graph(const Graph& graph, ResultHead& head, const std::function<void(const Graph&)>& work) {
  head.notes = graph.notes;
  if (std::optional<FaultPath> path = find_fault(graph)) {
    head.failure = faulty(std::move(*path));
  } else if (graph.unfinished) {
    throw Undecided(*graph.unfinished);
  } else {
    work(graph);
  }
}

void complain(Output& output, std::string_view message) {
  output.flush();
  fmt::print(stderr, "shuffleproof: {}\n", printable(message));
}

void write_failure(Output& output, Format format, const ResultHead& result) {
  if (!result.failure) return;
  const Failure& failure = *result.failure;
  if (format == Format::text && failure.verdict == Verdict::faulty) {
    separate(output);
    output.print("{}: {}\n", printable(result.title()), output.painted("faulty", Colour::red));
    return output.write_wrapped(printable(failure.reason), 2);
  }
  if (failure.verdict == Verdict::error) return complain(output, failure.reason);
  if (format == Format::json) return;
  complain(output, fmt::format("{}: {}: {}", result.title(), name_of(failure.verdict), failure.reason));
}

void write_notes(Output& output, const Notes& notes) {
  for (const std::string& assumption : sentences_of(notes.assumptions))
    output.write_wrapped("Assumes: " + printable(assumption));
  for (const std::string& warning : notes.warnings) output.write_wrapped("Warning: " + printable(warning));
}

void separate(Output& output) {
  if (!output.is_empty()) output.write("\n");
}

}  // namespace shuffleproof
