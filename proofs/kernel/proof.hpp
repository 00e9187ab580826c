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

// The rules, each with the hints that it needs. Each has its file in rules/. Cards and positions count from 0.
struct Divisibility {
  std::int64_t prime = 0;
};
struct Position {
  std::vector<std::int64_t> cards;  // one or two
  std::vector<std::int64_t> positions;
  std::optional<mpq_class> chance;  // checked if it is given
};
struct Parity {};
struct Chain {
  bool mirrored = false;
};
struct Branches {};
struct Exhaustive {};
struct Path {
  std::vector<std::int64_t> draws;
};
struct LoopChain {
  bool mirrored = false;
};
struct LoopCoprime {
  Factor factor;
};
struct LoopFewPaths {};
struct Exponents {};
struct Coprime {
  Factor factor;
};
struct Periodic {};

using Rule = std::variant<Divisibility, Position, Parity, Chain, Branches, Exhaustive, Path, LoopChain, LoopCoprime,
                          LoopFewPaths, Exponents, Coprime, Periodic>;
inline constexpr std::array<std::string_view, std::variant_size_v<Rule>> rule_names{
    "divisibility", "position",     "parity",         "chain",     "branches", "exhaustive", "path",
    "loop-chain",   "loop-coprime", "loop-few-paths", "exponents", "coprime",  "periodic"};

struct Step {
  Claim claim;
  Rule rule;
};

struct Proof {
  std::vector<Claim> claims;
  std::vector<Step> steps;
};

}  // namespace shuffleproof::kernel
