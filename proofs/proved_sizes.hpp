// Goes through the sizes that `check` was asked about, and proves what it can at each.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "proofs/prover.hpp"
#include "proofs/size_set.hpp"

namespace shuffleproof {

inline constexpr std::int64_t real_deck = 52;

struct UnreachedSize {
  int cards = 0;
  Problem obstacle;
};

struct ProvedSizes {
  std::vector<ProvedStep> steps;  // in ascending order of size
  SizeSet undecided;
  Problem obstacle;  // at the first undecided size

  // These apply only where no sizes were given.
  bool stopped_short = false;                  // no rule covers every n
  std::optional<int> fixed_size;               // a program that never uses n was checked on the cards that it reaches
  std::optional<UnreachedSize> out_of_reach;   // a real deck, or the program's own, was tried besides smaller ones
  std::optional<FaultPath> fault_of_one_card;  // n = 1 was left out, as it alone faults

  // Whether the prover still holds the graph of this size, as the last that it built.
  bool has_at_hand(std::int64_t n) const {
    return steps.back().step.claim.sizes.first == n && steps.back().from_graph && undecided.empty() && !out_of_reach;
  }
};

// Without sizes: the one that the code fixes; else every n, if a rule on loops applies; else 2..6 and a real deck.
// Sizes start where the goal has an outcome. `progress` is told what share of the sizes is done.
ProvedSizes prove_sizes(Prover& prover, Shuffle& shuffle, const std::optional<SizeRange>& asked,
                        const std::function<void(double)>& progress);

}  // namespace shuffleproof
