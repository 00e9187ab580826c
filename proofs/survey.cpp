#include "proofs/survey.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof {
namespace {

using kernel::Outcome;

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

// The gravest outcome so far, if there is one for the last size, n.
std::optional<Outcome> gravest_up_to(std::int64_t n, const Survey& survey) {
  if (survey.steps.empty() || survey.steps.back().step.claim.sizes.first != n) return std::nullopt;
  for (const Outcome grave : {Outcome::faulty, Outcome::biased}) {
    const auto has_it = [&](const ProvedStep& proved) {
      return proved.step.claim.outcome == grave && proved.step.claim.sizes.first > 1;
    };
    if (std::any_of(survey.steps.begin(), survey.steps.end(), has_it)) return grave;
  }
  return Outcome::uniform;
}

// A fixed range or table can be right for a few cards and wrong for many.
bool is_worse_with_real_deck(Prover& side, std::optional<Outcome> so_far) try {
  if (so_far == Outcome::biased) return find_fault(side.checker().graph(real_deck)).has_value();
  if (so_far != Outcome::uniform) return false;
  const std::optional<ProvedStep> proved = side.by_graph(real_deck);
  return proved && proved->step.claim.outcome != Outcome::uniform;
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
    // A range that runs past the largest deck cannot be gone through, any more than an open one.
    const bool is_endless = sizes.last.value_or(INT64_MAX) > limits::cards;
    std::int64_t last = is_endless ? std::max(sizes.first, usual_last_size) : *sizes.last;
    go_through(prover, sizes.first, last, survey);
    while (is_endless && last < real_deck && is_worse_with_real_deck(side, gravest_up_to(last, survey))) {
      for (const auto so_far = gravest_up_to(last, survey);
           last < real_deck && gravest_up_to(last, survey) == so_far;) {
        ++last;
        go_through(prover, last, last, survey);
      }
    }
    survey.stopped_short = !asked;
    if (asked && last < asked->last.value_or(INT64_MAX)) {
      leave_undecided(survey, {last + 1, asked->last},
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
