// Goes through the sizes that `check` was asked about, and proves what it can at each.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "proofs/prover.hpp"
#include "proofs/size_set.hpp"

namespace shuffleproof {

struct Survey {
  std::vector<ProvedStep> steps;  // in ascending order of size
  SizeSet undecided;
  std::string obstacle;                        // at the first undecided size
  bool stopped_short = false;                  // no sizes were given, and no rule covers every n
  std::optional<FaultPath> fault_of_one_card;  // n = 1 was left out, as no sizes were given and it alone faults
};

// The side prover only guides the search.
Survey survey_sizes(Prover& prover, Prover& side, Shuffle& shuffle, const std::optional<SizeRange>& asked);

}  // namespace shuffleproof
