#include "proofs/scope.hpp"

#include <fmt/core.h>

#include "proofs/sentences.hpp"

namespace shuffleproof {
namespace {

void add_to_scope(CheckResult& result, Detail least_detail, const std::string& sentence) {
  add_sentence(result.scope, sentence);
  if (least_detail == Detail::brief) add_sentence(result.brief_scope, sentence);
}

// A program that has 51 in one place, and n - 1 in another, fails on every small deck.
void suggest_real_deck(Prover& side, CheckResult& result) {
  for (const std::int64_t n : {52, 54}) {
    const std::optional<ProvedStep> proved = side.by_graph(n);
    if (!proved || proved->fault) continue;
    return add_to_scope(result, Detail::brief,
                        fmt::format("If it was written for {0} cards, give -n {0}: there it is {1}.", n,
                                    name_of(proved->step.claim.outcome)));
  }
}

}  // namespace

void state_scope(const ProvedSizes& proved, const kernel::Proof& proof, const SizeSet& sizes, Prover& side,
                 CheckResult& result) {
  if (proved.stopped_short && result.verdict != Verdict::undecided) {
    SizeSet tried;
    for (const kernel::Claim& claim : proof.claims) append(tried, claim.sizes);
    add_to_scope(result, Detail::full,
                 fmt::format("Checked {} only, and not proved for every n; -n checks other sizes.", in_words(tried)));
  } else if (!proof.claims.empty() && !proof.claims.back().sizes.last) {
    add_to_scope(result, Detail::full,
                 fmt::format("Proved from the bounds of the loop {}{}.", in_words({proof.steps.back().claim.sizes}),
                             proof.steps.size() > 1 ? "; smaller sizes were checked one by one" : ""));
  }
  if (proved.fixed_size && result.verdict != Verdict::undecided) {
    add_to_scope(result, Detail::brief,
                 fmt::format("It never uses n, and seems to be written for {} cards; -n checks other sizes.",
                             *proved.fixed_size));
  }
  if (proved.fault_of_one_card) {
    add_to_scope(result, Detail::brief,
                 fmt::format("Starts at n = 2, as only n = 1 is faulty: {}.", describe(*proved.fault_of_one_card)));
  }
  if (result.verdict == Verdict::undecided) return;

  if (result.smallest_failing_size)
    add_to_scope(result, Detail::full, fmt::format("The smallest failing n is {}.", *result.smallest_failing_size));
  if (result.verdict == Verdict::faulty && proved.stopped_short && result.fault_size < real_deck)
    on_the_side([&] { suggest_real_deck(side, result); });
  const bool has_suggestion = !result.brief_scope.empty();
  for (const kernel::Outcome outcome : {kernel::Outcome::uniform, kernel::Outcome::biased}) {
    const SizeSet others = sizes_with(outcome, proof.claims);
    if (others.empty() || others == sizes) continue;
    // Most wrong shuffles get one or two cards right, so that is no news.
    const bool is_news = others.back().last.value_or(INT64_MAX) > 2 && !has_suggestion;
    add_to_scope(result, is_news ? Detail::brief : Detail::full,
                 fmt::format("It is {} {}.", name_of(outcome), in_words(others)));
  }
  if (!proved.undecided.empty()) {
    add_to_scope(result, Detail::full,
                 fmt::format("It is undecided {}: {}.", in_words(proved.undecided), proved.obstacle.message()));
  }
  if (proved.out_of_reach) {
    const auto& [cards, obstacle] = *proved.out_of_reach;
    result.size_out_of_reach = cards;
    result.headline += fmt::format("; n = {} is out of reach", cards);
    add_sentence(result.caveat, fmt::format("At n = {} it is out of reach.", cards));
    add_to_scope(result, Detail::full, fmt::format("At n = {} it is out of reach: {}.", cards, obstacle.cause));
  }
}

}  // namespace shuffleproof
