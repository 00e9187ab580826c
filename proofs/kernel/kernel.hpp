// The core of the kernel: the only maker of theorems. A bug elsewhere can lose a proof, but cannot forge one.
#pragma once

#include <gmpxx.h>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "enumerate/graph/graph.hpp"
#include "enumerate/graph/key_sort.hpp"
#include "languages/pseudocode/syntax.hpp"
#include "proofs/kernel/proof.hpp"
#include "proofs/kernel/rejection.hpp"

namespace shuffleproof::kernel {

// A shuffle, as its front end gives it. This is taken on trust.
struct ShuffleSubject {
  std::function<Graph(int cards)> explore;
  const syntax::Program* program = nullptr;     // null unless the tree and the parameters say all that it does
  std::map<std::string, mpz_class> parameters;  // replace the values of `param` statements
  std::uint64_t memory_bytes = UINT64_MAX;      // for one step

  // Either may be missing, or give nothing. See Shuffle::folding_machine and Shuffle::narrow_key_sort.
  std::function<std::optional<Graph>(int cards)> fold;
  std::function<std::optional<KeySort>(int cards)> key_sort;
};

struct ArithmeticSubject {
  syntax::Expression divisor;
  syntax::Expression dividend;
  bool primes_only = false;  // then a claim speaks only of the primes among its sizes
};

using Subject = std::variant<ShuffleSubject, ArithmeticSubject>;

// What a rule found.
struct Conclusion {
  Outcome outcome;
  mpq_class figure;  // the denominator or the chance on which the rule turned, if there is one
};

// Claims that the kernel has derived about the subject of the checker that made it.
class Theorem {
 public:
  const std::vector<Claim>& claims() const { return claims_; }

  // What the front end took on trust in the graphs from which they were derived.
  const Assumptions& assumptions() const { return assumptions_; }

 private:
  friend class Checker;
  Theorem(std::vector<Claim> claims, Assumptions assumptions)
      : claims_(std::move(claims)), assumptions_(std::move(assumptions)) {}
  std::vector<Claim> claims_;
  Assumptions assumptions_;
};

struct Flow;

// Checks steps about one subject, one at a time, so that a prover can try a rule and go on if it is refused.
// Calls throw Undecided at a limit, and let pass what the front end throws.
class Checker {
 public:
  explicit Checker(Subject subject);
  ~Checker();

  std::variant<Conclusion, Rejection> apply(const Step& step);

  // Succeeds if there is a claim, and the steps accepted so far cover every size of every claim.
  std::variant<Theorem, Rejection> conclude(const std::vector<Claim>& claims) const;

  // Valid until another size is asked for, here or by a step.
  const Graph& graph(std::int64_t cards);

 private:
  friend class Context;

  const Subject subject_;
  std::vector<Claim> derived_;
  Assumptions assumed_;          // by the steps accepted so far
  Assumptions assumed_by_step_;  // by the one being checked
  std::optional<Graph> graph_;
  std::unique_ptr<const Flow> flow_;  // of graph_, once a rule has needed it
};

// Checks a whole proof. The cause of a rejection names the step that failed.
std::variant<Theorem, Rejection> check(Subject subject, const Proof& proof);

}  // namespace shuffleproof::kernel
