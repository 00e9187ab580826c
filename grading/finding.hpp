// What came of looking for a shuffle in one file of a submission.
#pragma once

#include <optional>
#include <string>

#include "languages/shuffle.hpp"
#include "proofs/check.hpp"
#include "proofs/swap_loop.hpp"

namespace shuffleproof::grading {

struct Finding {
  std::string path;  // in the submission's tree
  Language language = Language::program;
  CheckResult result;
  bool is_shuffle = false;  // if not, the result says why none could be opened
  CallRecord call;          // of a shuffle in real code

  // For a biased shuffle in real code.
  int draw_line = 0;
  std::optional<WrongRange> wrong_range;
  bool is_mended_by_fisher_yates = false;

  bool has_fault_of_seeding() const { return result.fault && result.fault->fault.kind == FaultKind::seeding; }
  ProblemKind problem_kind() const { return result.problem ? result.problem->kind : ProblemKind::other; }
};

}  // namespace shuffleproof::grading
