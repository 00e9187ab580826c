// What a command found out about one shuffle at one size. Writers only format these.
#pragma once

#include <optional>
#include <string>

#include "enumerate/graph/faults.hpp"
#include "report/format.hpp"
#include "report/output.hpp"
#include "support/verdict.hpp"

namespace shuffleproof {

// Why there are no figures.
struct Failure {
  Verdict verdict = Verdict::undecided;  // or faulty, or error
  std::string reason;
  std::optional<FaultPath> path;  // to the fault
};

struct ResultHead {
  std::string shuffle;
  int n = 0;
  Notes notes;
  std::optional<Failure> failure;

  ExitStatus status() const;
  std::string title() const;  // "naive, n = 3", with the function and deck of a C file
};

template <class Figures>
struct Result : ResultHead {
  Figures figures{};  // unless there is a failure
};

// Tells of a failure. In the text format a fault is the result; all else goes to standard error.
void write_failure(Output& output, Format format, const ResultHead& result);

// What was taken on trust, and the warnings, if there are any.
void write_notes(Output& output, const Notes& notes);

// A blank line between two parts of the output.
void separate(Output& output);

}  // namespace shuffleproof
