#include "proofs/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "enumerate/engines/draws.hpp"
#include "proofs/bias_figures.hpp"
#include "proofs/diagnosis.hpp"
#include "proofs/explain.hpp"
#include "proofs/other_goal.hpp"
#include "proofs/proved_sizes.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

using kernel::Outcome;

// Over several sizes, progress counts the sizes, and the engines keep theirs to themselves.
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
    result_.subject = prover_.notes().subject;
    result_.call = prover_.notes().call;
    result_.warnings = prover_.notes().warnings;
    conclude();
    if (!sizes_with(Outcome::faulty, proof_.claims).empty()) {
      state(Verdict::faulty, Outcome::faulty);
      diagnose(shuffle_, asked_, resources_, result_);
    } else if (!sizes_with(Outcome::biased, proof_.claims).empty()) {
      state(Verdict::biased, Outcome::biased);
      on_the_side([&] { show_bias(shuffle_, proved_, prover_, side_, resources_, result_); });
      on_the_side([&] { name_other_goal(proved_, prover_, side_, result_); });
      diagnose(shuffle_, asked_, resources_, result_);
    } else if (proved_.undecided.empty()) {
      state(Verdict::uniform, Outcome::uniform);
    } else {
      state_undecided();
    }
    if (result_.fault && result_.fault->fault.kind == FaultKind::seeding)
      on_the_side([&] { judge_apart_from_seeds(); });
    state_scope();
    if (result_.verdict == Verdict::faulty) on_the_side([&] { suggest_real_deck(); });
    state_assumptions();
    if (result_.real_deck_out_of_reach) result_.headline += fmt::format("; n = {} is out of reach", real_deck);
    if (result_.verdict != Verdict::undecided) {
      result_.certificate = certificate();
    }
    return std::move(result_);
  }

 private:
  // From here on, only what the theorem says is reported.
  void conclude() {
    for (const ProvedStep& proved : proved_.steps) proof_.steps.push_back(proved.step);
    if (proof_.steps.empty()) return;
    const auto theorem = std::get<kernel::Theorem>(prover_.checker().conclude(claims_of(proof_.steps)));
    proof_.claims = theorem.claims();
    result_.assumptions = theorem.assumptions();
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
    const std::string size = words.is_of_one_size ? fmt::format("at n = {}{} ", n, step.fault ? "," : "") : "";
    result_.reason = size + words.reason;
    result_.brief_reason = sizes_ == SizeSet{{n, n}} ? words.reason : result_.reason;
    result_.argument = std::move(words.argument);
  }

  void judge_apart_from_seeds() {
    const std::unique_ptr<Shuffle> apart = shuffle_.apart_from_seeds();
    if (!apart) return;
    const CheckResult rest = check_shuffle(*apart, asked_, resources_);
    std::string words = fmt::format(". Apart from its seed, the shuffle is {}", name_of(rest.verdict));
    if (rest.verdict != Verdict::uniform) words += ": " + rest.reason;
    result_.reason += words;
    result_.brief_reason += words;
  }

  // The last graph that was proved is still at hand, and any other is built again only if it is small.
  const Graph& graph_at(std::int64_t n) { return (proved_.has_at_hand(n) ? prover_ : side_).checker().graph(n); }

  void state_undecided() {
    state_headline(Verdict::undecided, proved_.undecided);
    result_.problem = proved_.obstacle;
    result_.reason = result_.brief_reason = proved_.obstacle.message() + what_is_known();
  }

  std::string what_is_known() {
    if (!proof_.claims.empty()) return "; it is uniform " + in_words(sizes_with(Outcome::uniform, proof_.claims));
    std::optional<kernel::Claim> works;
    on_the_side([&] {
      constexpr std::int64_t greatest_quick_size = 7;
      for (std::int64_t n = std::max(2, shuffle_.least_size()); n < sizes_.front().first && n <= greatest_quick_size;
           ++n) {
        if (const std::optional<ProvedStep> proved = side_.by_graph(n)) works = proved->step.claim;
      }
    });
    return works ? fmt::format("; -n {} works, and is {}", works->sizes.first, name_of(works->outcome)) : "";
  }

  void state_scope() {
    std::string& scope = result_.scope;
    if (proved_.stopped_short && result_.verdict != Verdict::undecided) {
      SizeSet tried;
      for (const kernel::Claim& claim : proof_.claims) append(tried, claim.sizes);
      add_sentence(scope,
                   fmt::format("Checked {} only, and not proved for every n; -n checks other sizes.", in_words(tried)));
    } else if (!proof_.claims.empty() && !proof_.claims.back().sizes.last) {
      const SizeRange& rest = proof_.steps.back().claim.sizes;
      add_sentence(scope, fmt::format("Proved from the bounds of the loop {}{}.", in_words({rest}),
                                      proof_.steps.size() > 1 ? "; smaller sizes were checked one by one" : ""));
    }
    if (proved_.fault_of_one_card) {
      add_sentence(scope,
                   fmt::format("Starts at n = 2, as only n = 1 is faulty: {}.", describe(*proved_.fault_of_one_card)));
    }
    if (result_.verdict == Verdict::undecided) return;
    for (const Outcome outcome : {Outcome::uniform, Outcome::biased}) {
      const SizeSet others = sizes_with(outcome, proof_.claims);
      if (others.empty() || others == sizes_) continue;
      add_sentence(scope, fmt::format("It is {} {}.", name_of(outcome), in_words(others)));
    }
    if (!proved_.undecided.empty()) {
      add_sentence(scope,
                   fmt::format("It is undecided {}: {}.", in_words(proved_.undecided), proved_.obstacle.message()));
    }
    if (proved_.real_deck_obstacle) {
      result_.real_deck_out_of_reach = true;
      add_sentence(scope,
                   fmt::format("At n = {} it is out of reach: {}.", real_deck, proved_.real_deck_obstacle->cause));
    }
  }

  // A program written with 51 for n - 1 faults at every small size.
  void suggest_real_deck() {
    if (!proved_.stopped_short || result_.fault_size >= real_deck) return;
    for (const std::int64_t n : {52, 54}) {
      const std::optional<ProvedStep> proved = side_.by_graph(n);
      if (!proved || proved->fault) continue;
      return add_sentence(result_.scope, fmt::format("If it was written for {0} cards, give -n {0}: there it is {1}.",
                                                     n, name_of(proved->step.claim.outcome)));
    }
  }

  void state_assumptions() {
    const Source& source = shuffle_.source();
    if (std::string reading = implied_reading(shuffle_); !reading.empty())
      result_.assumes.push_back(std::move(reading));
    if (result_.verdict == Verdict::uniform || result_.verdict == Verdict::biased) {
      result_.assumes.push_back(
          source.options.rand_max
              ? fmt::format("Each value of rand() up to {} is equally likely, whatever came before.",
                            *source.options.rand_max)
              : "Each draw is fair, and independent of the others.");
    }
    for (const std::string& sentence : sentences_of(result_.assumptions)) result_.assumes.push_back(sentence);
    if (result_.verdict != Verdict::uniform) return;

    const std::optional<std::int64_t> largest = sizes_.back().last;
    const std::int64_t n = largest && *largest <= limits::cards ? *largest : real_deck;
    const ProvedStep& last = proved_.steps.back();
    const auto cards = static_cast<int>(n);
    const OutcomeSpace space = last.from_graph ? last.space : OutcomeSpace{Goal::order, cards, cards};
    const std::int64_t needed = seed_bits_for(space.wanted());
    result_.assumes.push_back(fmt::format("The generator's seed can tell {} {}s apart, which takes {} at n = {}.",
                                          space.is_every_order() ? "n!" : "all the", space.noun(),
                                          counted(needed, "bit"), n));
    if (const std::optional<int> bits = result_.assumptions.seed_bits; bits && *bits < needed) {
      const std::string reach =
          fmt::format("but at n = {} its {}-bit seed reaches at most {} of {} {}s", n, *bits,
                      readable(mpz_class(mpz_class(1) << *bits)), readable(space.wanted()), space.noun());
      result_.headline +=
          fmt::format("{} if the draws are fair, {}", result_.headline == in_words(sizes_) ? "" : ",", reach);
      result_.reason += ", " + reach;
    }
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

std::vector<Remark> CheckResult::remarks() const {
  std::vector<Remark> all;
  const auto add = [&](const char* label, const std::string& text) {
    if (!text.empty()) all.push_back({label, text});
  };
  add("About", subject);
  add("Call", call);
  if (verdict == Verdict::uniform || verdict == Verdict::biased) {
    std::string why = reason + ".";
    why[0] = static_cast<char>(std::toupper(why[0]));
    add_sentence(why, argument);
    add("Why", why);
  } else {
    add(verdict == Verdict::faulty ? "Fault" : "Cause", reason);
  }
  const bool witness_is_smaller = smallest_failing_size != first_size;
  if (witness_is_smaller) add("Bias", bias);  // the size that was asked for comes first
  add("Witness", witness);
  if (!witness_is_smaller) add("Bias", bias);
  add("Meets", meets);
  add("Mistake", mistake);
  add("Remedy", remedy);
  add("Sizes", scope);
  for (const std::string& assumption : assumes) add("Assumes", assumption);
  for (const std::string& warning : warnings) add("Warning", warning);
  return all;
}

CheckResult check_shuffle(Shuffle& shuffle, const std::optional<SizeRange>& sizes, const Resources& resources) try {
  return Answer(shuffle, sizes, resources).result();
} catch (...) {
  return CheckResult::of(shuffle.source().name, current_setback());
}

}  // namespace shuffleproof
