// Decides whether one expression in n divides another. Every verdict has been through the kernel.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proofs/certificate.hpp"
#include "proofs/claims/argument.hpp"
#include "proofs/claims/working.hpp"
#include "support/sizes.hpp"

namespace shuffleproof {

enum class ClaimVerdict { holds, refuted, undecided };
inline constexpr std::array<std::string_view, 3> claim_verdict_names{"holds", "refuted", "undecided"};

struct DividesResult {
  Sides sides;
  std::string claim;      // "n! does not divide n^n for every n >= 3"
  std::string statement;  // the same with formulas between dollar signs, and the constants put in
  SizeRange sizes;
  ClaimVerdict verdict = ClaimVerdict::undecided;
  std::string reason;                          // one sentence, with no capital and no full stop
  std::optional<std::int64_t> counterexample;  // the least; none if there is no n to speak of
  Argument argument;                           // if the claim holds by a rule
  std::vector<std::string> working;            // at one n, a line each
  std::string worked_solution;                 // the reason and that working, with formulas between dollar signs
  std::vector<RemainderRow> table;             // if it was asked for
  std::string note;                            // on what / means, if the claim has one
  std::optional<Certificate> certificate;      // unless it is undecided
};

// Without sizes, the claim is about every n from 1. Throws InputError if a side cannot be parsed or has no value.
DividesResult decide_divides(const Sides& sides, bool negated, const std::optional<SizeRange>& sizes);

// What a verdict must say about /. Empty if the claim has none.
std::string rounding_note(const kernel::ArithmeticSubject& subject);

// "k! divides (n+k)!/n! for every n, with k = 3"
std::string claim_in_words(const Sides& sides, kernel::Outcome outcome, const std::optional<SizeRange>& sizes);

}  // namespace shuffleproof
