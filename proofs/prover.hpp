// Searches for the rule that decides a shuffle. It proposes steps, and keeps only those that the kernel accepts.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "enumerate/graph/faults.hpp"
#include "languages/shuffle.hpp"
#include "proofs/kernel/kernel.hpp"
#include "proofs/witness.hpp"
#include "support/resources.hpp"

namespace shuffleproof {

struct ProvedStep {
  kernel::Step step;
  mpq_class figure;  // see kernel::Conclusion
  std::optional<FaultPath> fault;
  bool from_graph = false;
  int origin = 0;
  OutcomeSpace space;  // of the graph
  std::optional<Reduction> reduction;
};

// The shuffle and the resources must outlive the prover.
class Prover {
 public:
  Prover(Shuffle& shuffle, Effort effort, const Resources& resources);
  Prover(const Prover&) = delete;
  Prover& operator=(const Prover&) = delete;

  // A rule on the loops' bounds that covers the sizes, except perhaps for the first few. Builds no graph.
  std::optional<ProvedStep> by_loops(const SizeRange& sizes);

  // None if no rule applies. Throws Undecided if none did and one met a limit.
  std::optional<ProvedStep> by_graph(std::int64_t cards);

  // Whether the shuffle is shown to be uniform for this goal, which need not be its own. May throw Undecided.
  bool meets(Goal goal, std::int64_t cards);

  kernel::Checker& checker() { return checker_; }
  const kernel::ShuffleSubject& subject() const { return subject_; }
  const Notes& notes() const { return notes_; }

 private:
  std::optional<ProvedStep> attempt(const kernel::Claim& claim, kernel::Rule rule);
  std::optional<ProvedStep> attempt(kernel::Outcome outcome, const SizeRange& sizes, kernel::Rule rule);
  std::optional<ProvedStep> attempt_either(const SizeRange& size, const kernel::Rule& rule);
  std::optional<ProvedStep> by_loops_exactly(const SizeRange& sizes);
  std::optional<ProvedStep> without_whole_graph(const SizeRange& size);
  std::optional<ProvedStep> by_iteration(const SizeRange& size);
  std::optional<ProvedStep> by_flow(const SizeRange& size);
  std::optional<ProvedStep> by_divisibility(const SizeRange& size);
  std::optional<ProvedStep> by_chain(const SizeRange& size);
  std::optional<ProvedStep> by_one_card(const SizeRange& size, Cards which);
  std::optional<ProvedStep> by_two_cards(const SizeRange& size);
  std::optional<ProvedStep> by_counting(const SizeRange& size);

  Goal goal_;
  const Resources& resources_;
  Notes notes_;
  kernel::ShuffleSubject subject_;
  kernel::Checker checker_;
  std::optional<kernel::Premise> failed_;  // in the last attempt
};

}  // namespace shuffleproof
