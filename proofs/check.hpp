// Decides whether a shuffle is fair, and says why. Every verdict has been through the kernel.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "enumerate/engines/count.hpp"
#include "enumerate/graph/faults.hpp"
#include "languages/shuffle.hpp"
#include "proofs/certificate.hpp"
#include "support/errors.hpp"
#include "support/resources.hpp"
#include "support/run_of_range.hpp"
#include "support/sizes.hpp"
#include "support/verdict.hpp"

namespace shuffleproof {

// A brief answer has what a student needs: the reason, what to change, and whatever limits the verdict.
enum class Detail { brief, full };

// A paragraph of the answer, under a short label such as "Why" or "Example".
struct Remark {
  std::string label;
  std::string text;
};

// A text is empty where it does not apply.
struct CheckResult {
  std::string shuffle;  // for a run of a range, its label
  Verdict verdict = Verdict::error;
  std::string sizes;            // where the verdict is proved: "54", "3..", "2,4..8"
  std::int64_t first_size = 0;  // the least of those
  std::string headline;         // what follows the verdict in a sentence: "at n = 52, in shuffle()"
  std::string caveat;           // the warning that ends the headline, as a sentence of its own
  std::string reason;           // one sentence that stands alone, with no capital and no full stop
  std::string brief_reason;     // the same, without what the headline has said
  bool reason_has_figure = false;
  std::string argument;
  std::string scope;               // which sizes were looked at, and what holds at the others
  std::string brief_scope;         // the part of that which a brief answer gives
  std::optional<Problem> problem;  // the fields of the reason, for a fault, a limit or an error

  // For real code; see Notes.
  std::string function;
  std::string subject;
  std::string call;

  // For a biased shuffle.
  std::optional<std::int64_t> smallest_failing_size;
  std::optional<Counts> witness_counts;  // at that size, if it is small
  std::string witness;                   // an example to check by hand
  std::string bias;                      // its size, in plain words
  std::optional<Goal> other_goal;        // that it meets
  std::string meets;                     // that goal in words, with the sizes
  std::string look_alike;
  std::string mistake;
  std::string remedy;
  std::string mended;  // the whole program with the remedy applied, if the kernel has proved that uniform

  std::optional<FaultPath> fault;
  std::int64_t fault_size = 0;  // the n at which that path fails
  std::string apart_from_seed;  // for a fault of seeding, a sentence on the rest of the shuffle

  Assumptions assumptions;                 // those of the theorem
  std::vector<std::string> assumes;        // in words, with what every verdict assumes
  std::vector<std::string> brief_assumes;  // those that a brief answer gives
  std::vector<std::string> warnings;
  std::optional<int> size_out_of_reach;    // it was tried, as no sizes were given
  std::optional<Certificate> certificate;  // unless the verdict is undecided or error

  std::optional<Goal> goal;  // unless the shuffle could not be opened
  std::optional<RunOfRange> run;

  static CheckResult of(std::string shuffle, const Setback& setback);

  // The texts after the headline, in the order in which to show them.
  std::vector<Remark> remarks(Detail detail = Detail::full) const;

  // The caveat and the remarks as one paragraph, for a cell of a table. It leaves out the subject, the call and the
  // warnings, which have cells of their own.
  std::string paragraph(Detail detail = Detail::brief) const;
};

// Without sizes it checks those that prove_sizes chooses. Errors in the shuffle and limits become the verdicts error
// and undecided. Different shuffles may be checked on different threads.
CheckResult check_shuffle(Shuffle& shuffle, const std::optional<SizeRange>& sizes, const Resources& resources);

}  // namespace shuffleproof
