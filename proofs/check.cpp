#include "proofs/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "proofs/diagnosis.hpp"
#include "proofs/explain.hpp"
#include "proofs/survey.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

using kernel::Outcome;

// Turns a survey into an answer.
class Answer {
 public:
  Answer(Shuffle& shuffle, const std::optional<SizeRange>& sizes, const Resources& resources)
      : shuffle_(shuffle),
        resources_(resources),
        prover_(shuffle, Effort::full, resources),
        side_(shuffle, Effort::glance, resources),
        survey_(survey_sizes(prover_, side_, shuffle, sizes)) {}

  CheckResult result() && {
    result_.shuffle = shuffle_.source().name;
    result_.subject = prover_.notes().subject;
    result_.warnings = prover_.notes().warnings;
    conclude();
    if (!sizes_with(Outcome::faulty, proof_.claims).empty()) {
      state(Verdict::faulty, Outcome::faulty);
      on_the_side([&] { name_mistake(shuffle_, resources_, result_); });
    } else if (!sizes_with(Outcome::biased, proof_.claims).empty()) {
      state(Verdict::biased, Outcome::biased);
      on_the_side([&] { show_bias(survey_, prover_, side_, resources_, result_); });
      on_the_side([&] { name_mistake(shuffle_, resources_, result_); });
    } else if (survey_.undecided.empty()) {
      state(Verdict::uniform, Outcome::uniform);
    } else {
      state_undecided();
    }
    state_scope();
    if (result_.verdict == Verdict::faulty) on_the_side([&] { suggest_real_deck(); });
    state_assumptions();
    if (result_.verdict != Verdict::undecided) {
      const Notes notes{.subject = result_.subject, .warnings = result_.warnings};
      result_.certificate = {shuffle_.source(), notes, proof_, result_.assumes};
    }
    return std::move(result_);
  }

 private:
  // From here on, only what the theorem says is reported.
  void conclude() {
    for (const ProvedStep& proved : survey_.steps) proof_.steps.push_back(proved.step);
    if (proof_.steps.empty()) return;
    proof_.claims = std::get<kernel::Theorem>(prover_.checker().conclude(claims_of(proof_.steps))).claims();
  }

  // A failure is best explained at its least size, and a success at its greatest; a rule for every n beats both.
  const ProvedStep& telling_step(Outcome outcome) const {
    const auto fits = [&](const ProvedStep& proved) { return proved.step.claim.outcome == outcome; };
    const ProvedStep& last = *std::find_if(survey_.steps.rbegin(), survey_.steps.rend(), fits);
    if (outcome == Outcome::uniform || last.step.claim.sizes.last != last.step.claim.sizes.first) return last;
    return *std::find_if(survey_.steps.begin(), survey_.steps.end(), fits);
  }

  void state(Verdict verdict, Outcome outcome) {
    sizes_ = sizes_with(outcome, proof_.claims);
    result_.verdict = verdict;
    result_.sizes = to_text(sizes_);
    result_.headline = in_words(sizes_);
    const ProvedStep& proved = telling_step(outcome);
    Explanation words = explain(proved, prover_.subject(), shuffle_.source());
    result_.reason = std::move(words.reason);
    result_.argument = std::move(words.argument);
    result_.fault = proved.fault;
    if (proved.fault) result_.fault_size = proved.step.claim.sizes.first;
  }

  void state_undecided() {
    sizes_ = survey_.undecided;
    result_.verdict = Verdict::undecided;
    result_.sizes = to_text(sizes_);
    result_.headline = in_words(sizes_);
    result_.reason = survey_.obstacle;
    if (!proof_.claims.empty()) {
      result_.reason += "; it is uniform " + in_words(sizes_with(Outcome::uniform, proof_.claims));
      return;
    }
    std::optional<kernel::Claim> works;
    on_the_side([&] {
      constexpr std::int64_t greatest_quick_size = 7;
      for (std::int64_t n = 2; n < sizes_.front().first && n <= greatest_quick_size; ++n) {
        if (const std::optional<ProvedStep> proved = side_.by_graph(n)) works = proved->step.claim;
      }
    });
    if (works) result_.reason += fmt::format("; -n {} works, and is {}", works->sizes.first, name_of(works->outcome));
  }

  void state_scope() {
    std::string& scope = result_.scope;
    if (survey_.stopped_short && result_.verdict != Verdict::undecided) {
      const SizeRange tried{proof_.claims.front().sizes.first, proof_.claims.back().sizes.last};
      add_sentence(
          scope, fmt::format("Checked {} only, and not proved for every n; -n checks other sizes.", in_words({tried})));
    } else if (!proof_.claims.empty() && !proof_.claims.back().sizes.last) {
      const SizeRange& rest = proof_.steps.back().claim.sizes;
      add_sentence(scope, fmt::format("Proved from the bounds of the loop {}{}.", in_words({rest}),
                                      proof_.steps.size() > 1 ? "; smaller sizes were checked one by one" : ""));
    }
    if (survey_.fault_of_one_card) {
      add_sentence(scope,
                   fmt::format("Starts at n = 2, as only n = 1 is faulty: {}.", describe(*survey_.fault_of_one_card)));
    }
    if (result_.verdict == Verdict::undecided) return;
    for (const Outcome outcome : {Outcome::uniform, Outcome::biased}) {
      const SizeSet others = sizes_with(outcome, proof_.claims);
      if (others.empty() || others == sizes_) continue;
      add_sentence(scope, fmt::format("It is {} {}.", name_of(outcome), in_words(others)));
    }
    if (!survey_.undecided.empty()) {
      add_sentence(scope, fmt::format("It is undecided {}: {}.", in_words(survey_.undecided), survey_.obstacle));
    }
  }

  // A program written with 51 for n - 1 faults at every small size.
  void suggest_real_deck() {
    if (!survey_.stopped_short || shuffle_.source().language != Language::program) return;
    for (const std::int64_t n : {52, 54}) {
      const std::optional<ProvedStep> proved = side_.by_graph(n);
      if (!proved || proved->fault) continue;
      return add_sentence(result_.scope, fmt::format("If it was written for {0} cards, give -n {0}: there it is {1}.",
                                                     n, name_of(proved->step.claim.outcome)));
    }
  }

  void state_assumptions() {
    const Source& source = shuffle_.source();
    if (result_.verdict == Verdict::uniform || result_.verdict == Verdict::biased) {
      result_.assumes.push_back(
          source.options.rand_max
              ? fmt::format("Each value of rand() up to {} is equally likely, whatever came before.",
                            *source.options.rand_max)
              : "Each draw is fair, and independent of the others.");
    }
    for (const std::string& sentence : sentences_of(prover_.notes().assumptions)) result_.assumes.push_back(sentence);
    if (result_.verdict != Verdict::uniform) return;

    const std::optional<std::int64_t> largest = sizes_.back().last;
    const std::int64_t n = largest && *largest <= limits::cards ? *largest : 52;
    const std::int64_t needed = seed_bits_for(n);
    result_.assumes.push_back(fmt::format("The generator's seed can tell n! orders apart, which takes {} at n = {}.",
                                          counted(needed, "bit"), n));
    if (const std::optional<int> bits = prover_.notes().assumptions.seed_bits; bits && *bits < needed) {
      const std::string reach = fmt::format("but at n = {} its {}-bit seed reaches at most {} of {} orders", n, *bits,
                                            readable(mpz_class(mpz_class(1) << *bits)), readable(factorial(n)));
      result_.headline += " if the draws are fair, " + reach;
      result_.reason += ", " + reach;
    }
  }

  Shuffle& shuffle_;
  const Resources& resources_;
  Prover prover_;
  Prover side_;  // for work on the side, whose steps are no part of the proof
  Survey survey_;
  kernel::Proof proof_;
  SizeSet sizes_;  // of the verdict
  CheckResult result_;
};

}  // namespace

CheckResult CheckResult::of(std::string shuffle, Setback setback) {
  return {.shuffle = std::move(shuffle), .verdict = setback.verdict, .reason = std::move(setback.reason)};
}

std::vector<Remark> CheckResult::remarks() const {
  std::vector<Remark> all;
  const auto add = [&](const char* label, const std::string& text) {
    if (!text.empty()) all.push_back({label, text});
  };
  add("About", subject);
  if (verdict == Verdict::uniform || verdict == Verdict::biased) {
    std::string why = reason + ".";
    why[0] = static_cast<char>(std::toupper(why[0]));
    add_sentence(why, argument);
    add("Why", why);
  } else {
    add(verdict == Verdict::faulty ? "Fault" : "Cause", reason);
  }
  add("Witness", witness);
  add("Bias", bias);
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
