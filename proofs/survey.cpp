#include "proofs/survey.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof {
namespace {

constexpr std::int64_t usual_last_size = 8;
constexpr std::int64_t real_deck = 54;

SizeRange usual_sizes(Shuffle& shuffle) {
  if (shuffle.source().language == Language::program) return {1, std::nullopt};
  const std::optional<int> own = shuffle.own_size();
  return own ? SizeRange{*own, *own} : SizeRange{2, 6};
}

void leave_undecided(Survey& survey, const SizeRange& sizes, const std::string& obstacle) {
  if (survey.undecided.empty()) survey.obstacle = obstacle;
  append(survey.undecided, sizes);
}

void go_through(Prover& prover, std::int64_t first, std::int64_t last, Survey& survey) {
  for (std::int64_t n = first; n <= last; ++n) {
    try {
      if (std::optional<ProvedStep> proved = prover.by_graph(n)) {
        survey.steps.push_back(std::move(*proved));
        continue;
      }
      leave_undecided(survey, {n, n},
                      fmt::format("no rule applies at n = {}, and every order is counted only up to n = {}", n,
                                  limits::kernel_counted_cards));
    } catch (const Undecided& limit) {
      return leave_undecided(survey, {n, last}, limit.what());  // larger sizes would meet the limit too
    }
  }
}

bool fair_at(std::int64_t n, const Survey& survey) {
  return !survey.steps.empty() && survey.steps.back().step.claim == kernel::Claim{kernel::Outcome::uniform, {n, n}};
}

// A fixed range or table can be right for a few cards and wrong for many.
bool fails_with_real_deck(Prover& side) try {
  const std::optional<ProvedStep> proved = side.by_graph(real_deck);
  return proved && proved->step.claim.outcome != kernel::Outcome::uniform;
} catch (const Undecided&) {
  return false;
}

}  // namespace

Survey survey_sizes(Prover& prover, Prover& side, Shuffle& shuffle, const std::optional<SizeRange>& asked) {
  const SizeRange sizes = asked ? *asked : usual_sizes(shuffle);
  if (sizes.first < 1) throw InputError("-n: a deck has at least one card; start at 1");

  Survey survey;
  if (std::optional<ProvedStep> rest = prover.by_loops(sizes)) {
    go_through(prover, sizes.first, rest->step.claim.sizes.first - 1, survey);
    survey.steps.push_back(std::move(*rest));
  } else {
    std::int64_t last = sizes.last.value_or(std::max(sizes.first, usual_last_size));
    go_through(prover, sizes.first, last, survey);
    if (!sizes.last && last < real_deck && fair_at(last, survey) && fails_with_real_deck(side)) {
      while (last < real_deck && fair_at(last, survey)) {
        ++last;
        go_through(prover, last, last, survey);
      }
    }
    survey.stopped_short = !asked;
    if (asked && !asked->last && last < INT64_MAX) {
      leave_undecided(survey, {last + 1, std::nullopt},
                      "no rule covers every n, which takes plain loops of swaps with linear bounds and fair draws");
    }
  }

  const auto faults = [](const ProvedStep& proved) { return proved.fault.has_value(); };
  if (!asked && sizes.first == 1 && survey.steps.size() > 1 && faults(survey.steps.front()) &&
      survey.steps.front().step.claim.sizes.first == 1 &&
      std::none_of(survey.steps.begin() + 1, survey.steps.end(), faults)) {
    survey.fault_of_one_card = survey.steps.front().fault;
    survey.steps.erase(survey.steps.begin());
  }
  return survey;
}

}  // namespace shuffleproof
