// What a proof is made of: claims, and steps that each apply one rule. Plain data, which anyone may build.
#pragma once

#include <gmpxx.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "support/goal.hpp"
#include "support/sizes.hpp"

namespace shuffleproof::kernel {

// The first three are said of a shuffle, and the last two of a divisor and a dividend.
enum class Outcome { uniform, biased, faulty, divides, does_not_divide };
inline constexpr std::array<std::string_view, 5> outcome_names{"uniform", "biased", "faulty", "divides",
                                                               "does-not-divide"};

constexpr std::string_view name_of(Outcome outcome) { return outcome_names[static_cast<std::size_t>(outcome)]; }

// The outcome holds at each of the sizes.
struct Claim {
  Outcome outcome = Outcome::uniform;
  SizeRange sizes;
  Goal goal = Goal::order;  // what "uniform" and "biased" mean
  bool operator==(const Claim&) const = default;
};

// A factor of n!: n + offset, or the offset alone.
struct Factor {
  bool with_n = false;
  std::int64_t offset = 0;
};

// The goals for which a rule is sound. A rule that says nothing serves only the order of a whole deck.
struct Serves {
  bool order = true;
  bool ordered_sample = false;
  bool set = false;
  bool derangement = false;
  bool cycle = false;
};
inline constexpr Serves every_goal{true, true, true, true, true};

// The rules, each with the hints that it needs. Each has its file in rules/. Cards and positions count from 0.
struct Divisibility {
  static constexpr Serves serves = every_goal;
  std::optional<std::int64_t> prime;
};
struct Position {
  static constexpr Serves serves{.ordered_sample = true, .derangement = true, .cycle = true};
  std::vector<std::int64_t> cards;  // one or two
  std::vector<std::int64_t> positions;
  std::optional<mpq_class> chance;  // checked if it is given
};
struct Inclusion {
  static constexpr Serves serves{.order = false, .set = true};
  std::vector<std::int64_t> cards;  // one or two
  std::optional<mpq_class> chance;  // checked if it is given
};
struct Parity {};
struct Chain {
  static constexpr Serves serves{.ordered_sample = true, .set = true};
  bool mirrored = false;
};
struct CycleChain {
  static constexpr Serves serves{.order = false, .cycle = true};
  bool mirrored = false;
};
struct Branches {
  static constexpr Serves serves{.ordered_sample = true, .set = true};
};
struct Lumping {
  static constexpr Serves serves{.order = false, .set = true};
};
struct Exhaustive {
  static constexpr Serves serves = every_goal;
};
struct Excess {
  static constexpr Serves serves = every_goal;
  std::vector<std::int64_t> cards;  // an outcome
  std::int64_t depth = 0;           // the most draws on a path
};
struct Extrapolation {
  static constexpr Serves serves = every_goal;
  std::vector<mpz_class> weights;  // of the chances after 0, 1, 2, ... draws
};
struct LongRun {
  static constexpr Serves serves = every_goal;
};
struct SortByKeys {};
struct Path {
  static constexpr Serves serves = every_goal;
  std::vector<std::int64_t> draws;
};
struct LoopChain {
  bool mirrored = false;
};
struct LoopCoprime {
  Factor factor;
};
struct LoopFewPaths {};

// The rules on arithmetic, which have their files in arithmetic/rules/.
struct Exponents {};
struct Coprime {
  Factor factor;
};
struct Periodic {
  std::optional<std::int64_t> modulus;  // a factor of the divisor, if that is not a constant
};
struct Quotient {};
struct Congruence {
  std::int64_t period = 1;
};
struct Lifting {};
struct Landau {};
struct PrimeBound {
  std::int64_t prime = 0;
};

using Rule = std::variant<Divisibility, Position, Inclusion, Parity, Chain, CycleChain, Branches, Lumping, Exhaustive,
                          Excess, Extrapolation, LongRun, SortByKeys, Path, LoopChain, LoopCoprime, LoopFewPaths,
                          Exponents, Coprime, Periodic, Quotient, Congruence, Lifting, Landau, PrimeBound>;
inline constexpr std::array<std::string_view, std::variant_size_v<Rule>> rule_names{
    "divisibility", "position",     "inclusion",      "parity",        "chain",    "cycle-chain",  "branches",
    "lumping",      "exhaustive",   "excess",         "extrapolation", "long-run", "sort-by-keys", "path",
    "loop-chain",   "loop-coprime", "loop-few-paths", "exponents",     "coprime",  "periodic",     "quotient",
    "congruence",   "lifting",      "landau",         "prime-bound"};

struct Step {
  Claim claim;
  Rule rule;
};

struct Proof {
  std::vector<Claim> claims;
  std::vector<Step> steps;
};

}  // namespace shuffleproof::kernel
