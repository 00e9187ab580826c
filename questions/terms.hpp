// Takes a question apart into a sum of terms, and finds the few cards or positions on which each depends.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "enumerate/engines/joint_chain.hpp"
#include "questions/question.hpp"

namespace shuffleproof {

// Cards or positions, from 0 and in ascending order.
struct Support {
  Followed followed = Followed::positions;
  std::vector<Slot> slots;
  auto operator<=>(const Support&) const = default;
};

// A multiple of a part of the question, with values for the variables around that part.
struct Term {
  std::int64_t coefficient = 1;
  const Question::Part* node = nullptr;
  std::vector<std::int64_t> variables;

  // Where these cards are decides its value, and so does what these positions hold. Neither list is empty.
  std::optional<std::vector<Slot>> cards;
  std::optional<std::vector<Slot>> positions;

  // The shorter of the two.
  std::optional<Support> support() const;

  std::int64_t value(const Question& question, Evaluator& evaluator) const;
};

Term whole_of(const Question& question);

// Their sum is the question. If they would be too many, the whole question is the only one.
std::vector<Term> terms_of(const Question& question);

// Calls visit(state, cards, positions) for each way to place the support, as a state of its joint chain.
using Placing = std::function<void(std::size_t state, std::span<const Slot> cards, std::span<const Slot> positions)>;
void for_each_placing(const Support& support, int cards, const Placing& visit);

// The sum of the terms at each state of the support, which must decide them all.
std::vector<std::int64_t> tabulate(const Question& question, const Support& support,
                                   std::span<const Term* const> terms);

// An estimate of the work of one evaluation: what it takes for the unshuffled deck.
std::uint64_t steps_for(const Question& question, const Term& term);

// Throws Undecided if so many steps are past the limit.
void require_workable(const Question& question, const mpz_class& steps);

}  // namespace shuffleproof
