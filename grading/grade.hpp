// One row of the table that `grade` writes.
#pragma once

#include <string>

#include "support/verdict.hpp"

namespace shuffleproof {

// A text is empty where it does not apply.
struct Grade {
  std::string submission;
  Verdict verdict = Verdict::error;
  std::string file;  // that was judged, as a teacher finds it in the submission
  std::string function;
  std::string sizes;
  std::string feedback;     // two or three sentences to the student
  std::string certificate;  // as JSON, if one was asked for
};

}  // namespace shuffleproof
