// Looks through the files of a submission for its shuffles, and checks each.
#pragma once

#include <optional>
#include <vector>

#include "grading/candidates.hpp"
#include "grading/finding.hpp"
#include "support/resources.hpp"
#include "support/sizes.hpp"

namespace shuffleproof::grading {

// What every submission is asked to do.
struct Assignment {
  std::vector<ShuffleOptions> runs;  // one, but for the ranges of --set
  std::optional<SizeRange> sizes;
  StarterCode starter;
  Resources resources;  // for each submission
  bool keeps_certificates = false;
  bool is_verbose = false;  // so that all that `check` says follows the feedback
};

struct SearchOutcome {
  std::vector<Finding> findings;  // none if there is nothing to judge, and several if they are rivals
  Standing standing = Standing::own;
  bool lacks_asked_function = false;  // so that the findings are of any other
};

SearchOutcome search_submission(const Submission& submission, const Assignment& assignment,
                                const ShuffleOptions& options);

}  // namespace shuffleproof::grading
