#include "proofs/divides.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "proofs/explain.hpp"
#include "proofs/kernel/arithmetic.hpp"
#include "proofs/size_set.hpp"
#include "proofs/subject.hpp"
#include "proofs/working.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof {
namespace {

using kernel::Outcome;
using kernel::Premise;
using kernel::Step;

Outcome opposite(Outcome outcome) { return outcome == Outcome::divides ? Outcome::does_not_divide : Outcome::divides; }

class Search {
 public:
  Search(const Sides& sides, Outcome claimed, const std::optional<SizeRange>& asked)
      : sides_(sides),
        subject_(subject_of(sides)),
        checker_(subject_),
        claimed_(claimed),
        has_n_(asked || kernel::mentions_n(subject_.divisor) || kernel::mentions_n(subject_.dividend)),
        sizes_(asked.value_or(SizeRange{1, std::nullopt})) {
    result_.sizes = sizes_;
    result_.claim = relation_in_words(sides, claimed) + (has_n_ ? " " + in_words({sizes_}) : "");
  }

  DividesResult result() && {
    try {
      decide();
    } catch (const kernel::StoppedAt& limit) {
      result_.reason = has_n_ ? fmt::format("at n = {} {}", limit.size, limit.what()) : limit.what();
      if (limit.size > sizes_.first) result_.reason += "; there is no counterexample before that";
    } catch (const Undecided& limit) {
      result_.reason = limit.what();
    }
    return std::move(result_);
  }

 private:
  // Accepted steps join the proof.
  std::optional<kernel::Rejection> attempt(const Step& step) {
    auto outcome = checker_.apply(step);
    if (auto* rejection = std::get_if<kernel::Rejection>(&outcome)) {
      if (rejection->premise == Premise::value_defined) {
        throw InputError(fmt::format("the claim has no value: {}; mend it, or leave that size out", rejection->cause));
      }
      return std::move(*rejection);
    }
    steps_.push_back(step);
    return std::nullopt;
  }

  // Its terms at a small n, if they can be had. They rule out primes more quickly than the kernel would.
  std::vector<kernel::Term> some_terms_of_dividend() const try {
    kernel::Budget budget("reading the claim");
    return kernel::product_of(subject_.dividend, 3, budget).terms;
  } catch (const kernel::Rejection&) {
    return {};
  } catch (const Undecided&) {
    return {};
  }

  // A rule that covers the sizes from some point on, with either outcome.
  std::optional<Step> rule_for_the_rest() {
    const auto accepted = [&](const Step& step) -> std::optional<Premise> {
      if (step.claim.sizes.first > sizes_.last.value_or(INT64_MAX)) return Premise::sizes_valid;
      const auto outcome = checker_.apply(step);
      if (const auto* rejection = std::get_if<kernel::Rejection>(&outcome)) return rejection->premise;
      return std::nullopt;
    };
    if (const Step step{{claimed_, sizes_}, kernel::Periodic{}}; !sizes_.last && !accepted(step)) return step;

    const auto coprime = [&](bool with_n, std::int64_t offset) {
      const std::int64_t first = std::max(sizes_.first, with_n ? 2 - offset : offset);
      return Step{{Outcome::does_not_divide, {first, sizes_.last}}, kernel::Coprime{{with_n, offset}}};
    };
    for (const std::int64_t offset : {-1, 0, -2}) {
      if (const Step step = coprime(true, offset); !accepted(step)) return step;
    }
    const std::vector<kernel::Term> terms = some_terms_of_dividend();
    for (mpz_class prime = 2; prime <= limits::claim_search; mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t())) {
      const auto has_prime = [&](const kernel::Term& term) {
        return term.is_factorial ? term.base >= prime : term.base % prime == 0;
      };
      if (std::any_of(terms.begin(), terms.end(), has_prime)) continue;
      const Step step = coprime(false, prime.get_si());
      const std::optional<Premise> failed = accepted(step);
      if (!failed) return step;
      if (failed != Premise::coprime_to_constant) break;
    }
    return std::nullopt;
  }

  // The least size up to `last` at which the claim fails, with steps for all before it.
  std::optional<std::int64_t> first_failure(std::int64_t last) {
    if (last < sizes_.first) return std::nullopt;
    const auto rejection = attempt({{claimed_, {sizes_.first, last}}, kernel::Exponents{}});
    if (!rejection) return std::nullopt;
    const std::int64_t failure = rejection->size.value_or(sizes_.first);
    if (failure > sizes_.first) attempt({{claimed_, {sizes_.first, failure - 1}}, kernel::Exponents{}});
    attempt({{opposite(claimed_), {failure, failure}}, kernel::Exponents{}});
    return failure;
  }

  void decide() {
    // At one size the working says more than a rule, so a rule is only for numbers past the limit.
    constexpr std::int64_t greatest_worked_size = 1'000'000;
    const bool worked = sizes_.last == sizes_.first && sizes_.first <= greatest_worked_size;
    std::optional<Step> rest;
    try {
      if (!worked) rest = rule_for_the_rest();
    } catch (const Undecided&) {  // the search below meets the same limit, or finds a counterexample first
    }
    const std::int64_t search_end = sizes_.first + std::min(limits::claim_search - 1, INT64_MAX - sizes_.first);
    const std::int64_t last = rest ? rest->claim.sizes.first - 1 : sizes_.last.value_or(search_end);
    if (const std::optional<std::int64_t> failure = first_failure(last)) return refute(*failure, false);
    if (rest) steps_.push_back(*rest);
    if (rest && rest->claim.outcome != claimed_) return refute(rest->claim.sizes.first, true);
    if (rest || sizes_.last) return uphold(rest.has_value());
    result_.reason = fmt::format("no rule covers every n, and there is no counterexample up to n = {}", last);
  }

  void conclude(ClaimVerdict verdict, const kernel::Claim& needed) {
    const std::vector<kernel::Claim> claims = claims_of(steps_);
    if (!std::holds_alternative<kernel::Theorem>(checker_.conclude({needed})))
      throw Undecided("the kernel refused the proof");
    result_.verdict = verdict;
    result_.certificate = {sides_, {}, {claims, steps_}};
  }

  // Returns the fact that decides.
  std::string work_at(std::int64_t n) {
    Working working = show_working(sides_, subject_, n);
    result_.working = std::move(working.lines);
    const std::string place = has_n_ ? fmt::format("at n = {} ", n) : "";
    return place +
           (working.decisive.empty() ? relation_in_words(sides_, steps_.back().claim.outcome) : working.decisive);
  }

  void refute(std::int64_t n, bool by_rule) {
    conclude(ClaimVerdict::refuted, {opposite(claimed_), {n, n}});
    if (has_n_) result_.counterexample = n;
    result_.reason = work_at(n);
    if (by_rule) argue(steps_.back());
  }

  void uphold(bool by_rule) {
    conclude(ClaimVerdict::holds, {claimed_, sizes_});
    if (!has_n_ || (!by_rule && sizes_.last == sizes_.first)) {
      result_.reason = work_at(sizes_.first);
    } else if (by_rule) {
      result_.reason = argue(steps_.back());
      if (steps_.size() > 1) result_.reason += ", and the sizes before were checked one by one";
    } else {
      result_.reason = "each of these sizes was checked; nothing is shown about larger ones";
    }
  }

  // Whether the dividend is a power of n, for which there is a second classic argument.
  bool dividend_is_power_of_n() const {
    return subject_.dividend.op == syntax::Operator::power &&
           subject_.dividend.operands[0].op == syntax::Operator::variable;
  }

  // Adds the arguments for a rule, and returns its gist.
  std::string argue(const Step& step) {
    const auto* coprime = std::get_if<kernel::Coprime>(&step.rule);
    if (coprime == nullptr) return "the remainder repeats as n grows, and one whole period was checked";
    const kernel::Factor& factor = coprime->factor;
    const std::int64_t from = factor.with_n ? 2 - factor.offset : factor.offset;
    const std::string name = to_text(factor);
    result_.arguments.push_back(fmt::format(
        "From n = {0}, {1} is one of the numbers 2..n, so it divides n!. {3} So no prime of {1} divides {2}, whatever "
        "the exponents, and n! cannot divide it.",
        from, name, sides_.dividend,
        factor.with_n ? fmt::format("Each base of {} differs by 1 from a multiple of {}.", sides_.dividend, name)
                      : fmt::format("It is coprime to each base of {}.", sides_.dividend)));
    if (dividend_is_power_of_n()) {
      result_.arguments.push_back(fmt::format(
          "A second argument rests on Bertrand's postulate, which is cited here and not checked: from n = 3 there is "
          "a prime p with n/2 < p < n. It divides n!. It does not divide n, which lies strictly between p and 2p, so "
          "it does not divide {}.",
          sides_.dividend));
    }
    return fmt::format("from n = {}, {} divides n! and is coprime to {}", from, name, sides_.dividend);
  }

  const Sides& sides_;
  kernel::ArithmeticSubject subject_;
  kernel::Checker checker_;
  Outcome claimed_;
  bool has_n_;
  SizeRange sizes_;
  std::vector<Step> steps_;
  DividesResult result_;
};

}  // namespace

DividesResult decide_divides(const Sides& sides, bool negated, const std::optional<SizeRange>& sizes) {
  return Search(sides, negated ? Outcome::does_not_divide : Outcome::divides, sizes).result();
}

}  // namespace shuffleproof
