#include "proofs/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "enumerate/engines/draws.hpp"
#include "proofs/assumed.hpp"
#include "proofs/bias_figures.hpp"
#include "proofs/diagnosis.hpp"
#include "proofs/explain.hpp"
#include "proofs/other_goal.hpp"
#include "proofs/proved_sizes.hpp"
#include "proofs/scope.hpp"
#include "proofs/sentences.hpp"
#include "support/errors.hpp"

namespace shuffleproof {
namespace {

using kernel::Outcome;

// Over several sizes the progress bar counts sizes, so the engines must not report their own progress.
Resources for_engines(Resources resources, const std::optional<SizeRange>& sizes) {
  if (sizes && sizes->last != sizes->first) resources.progress = [](double) {};
  return resources;
}

// Turns what was proved at each size into an answer.
class Answer {
 public:
  Answer(Shuffle& shuffle, const std::optional<SizeRange>& sizes, const Resources& resources)
      : shuffle_(shuffle),
        asked_(sizes),
        resources_(for_engines(resources, sizes)),
        prover_(shuffle, Effort::full, resources_),
        side_(shuffle, Effort::glance, resources_),
        proved_(prove_sizes(prover_, shuffle, sizes, resources.progress)) {}

  CheckResult result() && {
    result_.shuffle = shuffle_.source().name;
    result_.goal = shuffle_.goal();
    result_.function = prover_.notes().scope;
    if (const std::optional<CallRecord>& call = shuffle_.source().call; call && result_.function.empty())
      result_.function = call->function + "()";
    result_.subject = prover_.notes().subject;
    result_.call = prover_.notes().call;
    result_.warnings = prover_.notes().warnings;
    conclude();
    if (!sizes_with(Outcome::faulty, proof_.claims).empty()) {
      state(Verdict::faulty, Outcome::faulty);
      diagnose(shuffle_, sizes_to_mend(), resources_, result_);
    } else if (!sizes_with(Outcome::biased, proof_.claims).empty()) {
      state(Verdict::biased, Outcome::biased);
      on_the_side([&] { show_bias(shuffle_, proved_, prover_, side_, resources_, result_); });
      on_the_side([&] { name_other_goal(proved_, prover_, side_, result_); });
      diagnose(shuffle_, sizes_to_mend(), resources_, result_);
    } else if (proved_.undecided.empty()) {
      state(Verdict::uniform, Outcome::uniform);
    } else {
      state_undecided();
    }
    if (result_.fault && result_.fault->fault.kind == FaultKind::seeding)
      on_the_side([&] { judge_apart_from_seeds(); });
    state_assumptions(shuffle_, proved_, sizes_, result_);
    state_scope(proved_, proof_, sizes_, side_, result_);
    if (result_.verdict != Verdict::undecided) result_.certificate = certificate();
    return std::move(result_);
  }

 private:
  // Has the kernel put the steps together. The answer reports only what the resulting theorem says.
  void conclude() {
    for (const ProvedStep& proved : proved_.steps) proof_.steps.push_back(proved.step);
    if (proof_.steps.empty()) return;
    const auto theorem = std::get<kernel::Theorem>(prover_.checker().conclude(claims_of(proof_.steps)));
    proof_.claims = theorem.claims();
    result_.assumptions = theorem.assumptions();
  }

  // An edit may bring n into a program of a fixed size, and is still judged at that size.
  std::optional<SizeRange> sizes_to_mend() const {
    return proved_.fixed_size ? SizeRange{*proved_.fixed_size, *proved_.fixed_size} : asked_;
  }

  Certificate certificate() const {
    Certificate saved{shuffle_.source(),
                      {.subject = result_.subject, .call = result_.call, .warnings = result_.warnings},
                      proof_,
                      result_.assumes};
    if (const std::optional<Allowance>& used = result_.assumptions.allowance; used && used->ratio > 1)
      saved.allowance = used->ratio;
    return saved;
  }

  // A failure is best explained at its least size, and a success at its greatest; a rule for every n beats both.
  const ProvedStep& telling_step(Outcome outcome) const {
    const auto fits = [&](const ProvedStep& proved) { return proved.step.claim.outcome == outcome; };
    const ProvedStep& last = *std::find_if(proved_.steps.rbegin(), proved_.steps.rend(), fits);
    if (outcome == Outcome::uniform || last.step.claim.sizes.last != last.step.claim.sizes.first) return last;
    return *std::find_if(proved_.steps.begin(), proved_.steps.end(), fits);
  }

  void state_headline(Verdict verdict, SizeSet sizes) {
    sizes_ = std::move(sizes);
    result_.verdict = verdict;
    result_.sizes = to_text(sizes_);
    result_.first_size = sizes_.front().first;
    result_.headline = in_words(sizes_) + (result_.function.empty() ? "" : ", in " + result_.function);
  }

  // ", over sets of 5"; nothing for the orders of a whole deck.
  std::string goal_in_words(const OutcomeSpace& space) const {
    const Goal goal = shuffle_.goal();
    if (needs_whole_deck(goal)) return goal == Goal::cycle ? ", over single cycles" : ", over derangements";
    if (goal == Goal::order && !space.is_sample()) return "";
    const auto is_as_large = [&](const ProvedStep& other) { return other.fault || other.space.size == space.size; };
    const bool has_one_size = space.size > 0 && std::ranges::all_of(proved_.steps, is_as_large);
    return fmt::format(", over {}{}", goal == Goal::set ? "sets" : "ordered samples",
                       has_one_size ? fmt::format(" of {}", space.size) : "");
  }

  void state(Verdict verdict, Outcome outcome) {
    state_headline(verdict, sizes_with(outcome, proof_.claims));
    ProvedStep step = telling_step(outcome);
    const std::int64_t n = step.step.claim.sizes.first;
    if (!step.fault)
      result_.headline += goal_in_words(step.space.is_sample() ? step.space : proved_.steps.back().space);
    if (std::optional<FaultPath>& path = step.fault) {
      if (!path->draws.empty()) on_the_side([&] { path->any_fault = chance_of_fault(graph_at(n)); });
      result_.problem = path->problem();
      result_.fault = path;
      result_.fault_size = n;
    }
    Explanation words = explain(step, prover_.subject(), shuffle_.source());
    const std::string size = words.is_of_one_size ? fmt::format("at n = {}, ", n) : "";
    result_.reason = size + words.reason;
    result_.brief_reason = sizes_ == SizeSet{{n, n}} ? words.reason : result_.reason;
    result_.reason_has_figure = words.has_figure;
    result_.argument = std::move(words.argument);
  }

  void judge_apart_from_seeds() {
    const std::unique_ptr<Shuffle> apart = shuffle_.apart_from_seeds();
    if (!apart) return;
    const CheckResult rest = check_shuffle(*apart, asked_, resources_);
    std::string words = fmt::format("Apart from its seed, the shuffle is {}", name_of(rest.verdict));
    if (rest.verdict != Verdict::uniform) words += ": " + rest.reason;
    result_.reason += ". " + words;
    result_.brief_reason += ". " + words;
    result_.apart_from_seed = words + '.';
  }

  // The last graph that was proved is still at hand, and any other is built again only if it is small.
  const Graph& graph_at(std::int64_t n) { return (proved_.has_at_hand(n) ? prover_ : side_).checker().graph(n); }

  void state_undecided() {
    state_headline(Verdict::undecided, proved_.undecided);
    result_.problem = proved_.obstacle;
    const std::string known = what_is_known();
    result_.reason = result_.brief_reason = proved_.obstacle.message() + (known.empty() ? "" : "; " + known);
    result_.scope = result_.brief_scope = as_sentence(known);
  }

  std::string what_is_known() {
    if (!proof_.claims.empty()) return "it is uniform " + in_words(sizes_with(Outcome::uniform, proof_.claims));
    std::optional<kernel::Claim> works;
    on_the_side([&] {
      constexpr std::int64_t greatest_quick_size = 7;
      for (std::int64_t n = std::max(2, shuffle_.least_size()); n < sizes_.front().first && n <= greatest_quick_size;
           ++n) {
        // Code that is written for a larger deck fails on a small one, and that says nothing of its shuffle.
        if (const std::optional<ProvedStep> proved = side_.by_graph(n); proved && !proved->fault)
          works = proved->step.claim;
      }
    });
    return works ? fmt::format("-n {} works, and is {}", works->sizes.first, name_of(works->outcome)) : "";
  }

  Shuffle& shuffle_;
  std::optional<SizeRange> asked_;
  const Resources resources_;
  Prover prover_;
  Prover side_;  // for work on the side, whose steps are no part of the proof
  ProvedSizes proved_;
  kernel::Proof proof_;
  SizeSet sizes_;  // of the verdict
  CheckResult result_;
};

}  // namespace

CheckResult CheckResult::of(std::string shuffle, const Setback& setback) {
  const std::string reason = setback.problem.message();
  return {.shuffle = std::move(shuffle),
          .verdict = setback.verdict,
          .reason = reason,
          .brief_reason = reason,
          .problem = setback.problem};
}

CheckResult check_shuffle(Shuffle& shuffle, const std::optional<SizeRange>& sizes, const Resources& resources) try {
  return Answer(shuffle, sizes, resources).result();
} catch (...) {
  return CheckResult::of(shuffle.source().name, current_setback());
}

}  // namespace shuffleproof
