#include "proofs/other_goal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "proofs/sentences.hpp"
#include "proofs/size_set.hpp"
#include "support/errors.hpp"

namespace shuffleproof {
namespace {

std::set<std::int64_t> sizes_to_try(const ProvedSizes& proved) {
  constexpr std::size_t few = 5;
  std::set<std::int64_t> sizes;
  for (const ProvedStep& step : proved.steps) {
    const kernel::Claim& claim = step.step.claim;
    if (claim.outcome != kernel::Outcome::biased) continue;
    if (&step == &proved.steps.back() && step.from_graph) sizes.insert(claim.sizes.first);
    for (std::int64_t n = claim.sizes.first; sizes.size() < few && n < claim.sizes.last.value_or(INT64_MAX); ++n)
      sizes.insert(n);
    if (sizes.size() < few && claim.sizes.last) sizes.insert(*claim.sizes.last);
  }
  return sizes;
}

const char* meaning_of(Goal goal) {
  if (goal == Goal::order) return "every order is equally likely";
  if (goal == Goal::set) return "every set of cards is equally likely, though not every order within it";
  if (goal == Goal::cycle) return "it deals only the orders that are one cycle, each equally often";
  return "it deals only the orders that leave no card in place, each equally often";
}

}  // namespace

void name_other_goal(const ProvedSizes& proved, Prover& prover, Prover& side, CheckResult& result) {
  const auto prover_for = [&](std::int64_t n) -> Prover& { return proved.has_at_hand(n) ? prover : side; };
  const std::set<std::int64_t> sizes = sizes_to_try(proved);
  // The smallest failing size rules out most goals, and cheaply.
  const std::int64_t smallest = result.smallest_failing_size.value_or(*sizes.begin());
  const bool is_sample =
      std::ranges::any_of(proved.steps, [](const ProvedStep& step) { return step.space.is_sample(); });
  for (const Goal goal : {Goal::cycle, Goal::derangement, Goal::order, Goal::set}) {
    // A whole deck is always the same set, which says nothing.
    if (goal == proved.steps.front().step.claim.goal || is_sample != (goal == Goal::set)) continue;
    SizeSet shown;
    bool holds = prover_for(smallest).meets(goal, smallest);
    for (auto n = sizes.begin(); holds && n != sizes.end(); ++n) {
      on_the_side([&] {
        holds = *n == smallest || prover_for(*n).meets(goal, *n);
        if (holds) append(shown, {*n, *n});
      });
    }
    if (!holds || shown.empty()) continue;
    result.other_goal = goal;
    result.meets = as_sentence(
        fmt::format("{} {}. If that is the aim, give --goal {}", in_words(shown), meaning_of(goal), name_of(goal)));
    return;
  }
}

}  // namespace shuffleproof
