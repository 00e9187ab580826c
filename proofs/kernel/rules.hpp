// What the core gives a rule, and the rules. Each returns what it found at all the sizes, or throws a Rejection.
#pragma once

#include "proofs/kernel/arithmetic/rules.hpp"
#include "proofs/kernel/flow.hpp"
#include "proofs/kernel/kernel.hpp"
#include "proofs/kernel/outcomes.hpp"

namespace shuffleproof::kernel {

// Each call refuses a step that is about the wrong kind of subject.
class Context {
 public:
  Context(Checker& checker, const Claim& step_claim, const Serves& serves)
      : claim(step_claim), checker_(checker), serves_(serves) {}

  const Claim& claim;

  const ShuffleSubject& shuffle() const;
  const ArithmeticSubject& arithmetic() const;
  const Graph& graph() const;  // refuses a claim about several sizes
  const Flow& flow() const;    // also refuses a shuffle that can fault
  WantedOutcomes wanted() const;
  Graph folded_graph() const;  // refuses a shuffle without a long loop
  KeySort key_sort() const;    // refuses any other shuffle

 private:
  int one_size() const;
  void admit(const Graph& graph) const;

  Checker& checker_;
  Serves serves_;  // of the rule
};

Conclusion derive(const Divisibility& rule, const Context& context);
Conclusion derive(const Position& rule, const Context& context);
Conclusion derive(const Parity& rule, const Context& context);
Conclusion derive(const Chain& rule, const Context& context);
Conclusion derive(const Branches& rule, const Context& context);
Conclusion derive(const Exhaustive& rule, const Context& context);
Conclusion derive(const Inclusion& rule, const Context& context);
Conclusion derive(const CycleChain& rule, const Context& context);
Conclusion derive(const Lumping& rule, const Context& context);
Conclusion derive(const Excess& rule, const Context& context);
Conclusion derive(const Extrapolation& rule, const Context& context);
Conclusion derive(const LongRun& rule, const Context& context);
Conclusion derive(const SortByKeys& rule, const Context& context);
Conclusion derive(const Path& rule, const Context& context);
Conclusion derive(const LoopChain& rule, const Context& context);
Conclusion derive(const LoopCoprime& rule, const Context& context);
Conclusion derive(const LoopFewPaths& rule, const Context& context);

template <class Rule>
concept OnArithmetic = requires(Rule rule, ArithmeticSubject subject, Claim claim, Budget budget) {
  derive(rule, subject, claim, budget);
};
Conclusion derive(const OnArithmetic auto& rule, const Context& context) {
  Budget budget("checking the claim");
  return {derive(rule, context.arithmetic(), context.claim, budget)};
}

}  // namespace shuffleproof::kernel
