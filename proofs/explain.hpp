// Puts a step of a proof into words that a student can follow.
#pragma once

#include <string>

#include "proofs/prover.hpp"

namespace shuffleproof {

struct Explanation {
  std::string reason;           // one sentence, with no capital and no full stop
  std::string argument;         // a paragraph; empty if the reason says it all
  bool is_of_one_size = false;  // the reason holds only at the size of its step, which it does not name
  bool has_figure = false;      // the reason itself shows how large the bias is
};

Explanation explain(const ProvedStep& proved, const kernel::ShuffleSubject& subject, const Source& source);

}  // namespace shuffleproof
