// What a command found out about one shuffle at one size. Writers only format these.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "enumerate/engines/outcome_space.hpp"
#include "enumerate/graph/faults.hpp"
#include "report/format.hpp"
#include "report/output.hpp"
#include "support/run_of_range.hpp"
#include "support/verdict.hpp"

namespace shuffleproof {

// Why there are no figures.
struct Failure {
  Verdict verdict = Verdict::undecided;  // or faulty, or error
  Problem problem;
  std::optional<FaultPath> path;  // to the fault

  std::string reason() const { return path ? describe(*path) : problem.message(); }
};

Failure faulty(FaultPath path);

// For use in `catch (...)`, as current_setback is.
Failure current_failure();

struct ResultHead {
  std::string shuffle;  // for a run of a range, its label
  int n = 0;
  Notes notes;
  std::optional<Failure> failure;
  std::optional<Goal> goal;   // unless the shuffle could not be opened
  std::optional<int> sample;  // K, if the result is known to be a sample
  std::optional<RunOfRange> run;

  bool is_faulty() const { return failure && failure->verdict == Verdict::faulty; }
  OutcomeSpace space() const { return {goal.value_or(Goal::order), n, sample.value_or(n)}; }
  ExitStatus status() const;
  std::string title() const;  // "naive, n = 3", with the function and deck of a C file
};

template <class Figures>
struct Result : ResultHead {
  Figures figures{};  // unless there is a failure
};

// Gives the head the graph's notes, and its fault if it has one; if not, does the work. Throws Undecided for a graph
// that is unfinished.
void work_on_graph(const Graph& graph, ResultHead& head, const std::function<void(const Graph&)>& work);

// A message on standard error. Its later lines are indented, so that none can pass for a message or a verdict.
void complain(std::string_view message);

// Likewise, after all that has been written so far.
void complain(Output& output, std::string_view message);

// Tells of a failure. In the text format a fault is the result; all else goes to standard error.
void write_failure(Output& output, Format format, const ResultHead& result);

// The call that was judged, what was taken on trust, and the warnings, if there are any.
void write_notes(Output& output, const Notes& notes);

// A table of figures or a drawing has no room for those notes, so they go to standard error.
void write_notes_aside(Output& output, Format format, const ResultHead& result);

// A blank line between two parts of the output.
void separate(Output& output);

}  // namespace shuffleproof
