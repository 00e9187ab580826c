#include "report/result.hpp"

#include <cstdio>

#include "enumerate/engines/draws.hpp"
#include "support/errors.hpp"
#include "support/lines.hpp"

namespace shuffleproof {
namespace {

std::vector<std::string> labelled(const Notes& notes) {
  std::vector<std::string> lines;
  if (!notes.call.empty()) lines.push_back("Call: " + notes.call);
  for (const std::string& assumption : sentences_of(notes.assumptions)) lines.push_back("Assumes: " + assumption);
  for (const std::string& warning : notes.warnings) lines.push_back("Warning: " + warning);
  return lines;
}

}  // namespace

Failure faulty(FaultPath path) {
  Problem problem = path.problem();
  return {Verdict::faulty, std::move(problem), std::move(path)};
}

Failure current_failure() {
  Setback setback = current_setback();
  return {setback.verdict, std::move(setback.problem)};
}

ExitStatus ResultHead::status() const { return failure ? status_of(failure->verdict) : ExitStatus::answered; }

std::string ResultHead::title() const {
  return printable(fmt::format("{}{}, n = {}", shuffle, notes.subject.empty() ? "" : " (" + notes.subject + ")", n));
}

void work_on_graph(const Graph& graph, ResultHead& head, const std::function<void(const Graph&)>& work) {
  head.notes = graph.notes;
  head.goal = graph.goal;
  head.sample = graph.sample;
  if (std::optional<FaultPath> path = find_fault(graph)) {
    path->any_fault = chance_of_fault(graph);
    head.failure = faulty(std::move(*path));
  } else if (graph.unfinished) {
    throw Undecided(*graph.unfinished);
  } else {
    work(graph);
  }
}

void complain(std::string_view message) {
  std::string text;
  for (const std::string_view line : lines_of(message)) {
    text += text.empty() ? "shuffleproof: " : line.empty() || line.starts_with(' ') ? "" : "  ";
    text += printable(line) + '\n';
  }
  std::fputs(text.c_str(), stderr);
}

void complain(Output& output, std::string_view message) {
  output.flush();
  complain(message);
}

void write_failure(Output& output, Format format, const ResultHead& result) {
  if (!result.failure) return;
  const Failure& failure = *result.failure;
  if (format == Format::text && failure.verdict == Verdict::faulty) {
    separate(output);
    output.print("{}: {}\n", result.title(), output.painted("faulty", Colour::red));
    return output.write_wrapped(printable(failure.reason()), 2);
  }
  if (failure.verdict == Verdict::error) return complain(output, failure.reason());
  if (format == Format::json) return;
  complain(output, fmt::format("{}: {}: {}", result.title(), name_of(failure.verdict), failure.reason()));
}

void write_notes(Output& output, const Notes& notes) {
  for (const std::string& line : labelled(notes)) output.write_wrapped(printable(line), 0, 2);
}

void write_notes_aside(Output& output, Format format, const ResultHead& result) {
  if (format == Format::text || format == Format::json || result.failure) return;
  for (const std::string& line : labelled(result.notes)) complain(output, result.title() + ": " + printable(line));
}

void separate(Output& output) {
  if (!output.is_empty()) output.write("\n");
}

}  // namespace shuffleproof
