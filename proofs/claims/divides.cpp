#include "proofs/claims/divides.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "proofs/claims/formula.hpp"
#include "proofs/claims/rule_search.hpp"
#include "proofs/kernel/arithmetic/rules.hpp"
#include "proofs/sentences.hpp"
#include "proofs/size_set.hpp"
#include "proofs/subject.hpp"
#include "support/deadline.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof {
namespace {

using kernel::Outcome;
using kernel::Step;

Outcome opposite(Outcome outcome) { return outcome == Outcome::divides ? Outcome::does_not_divide : Outcome::divides; }

bool has_division(const syntax::Expression& side) {
  return side.op == syntax::Operator::divide || std::ranges::any_of(side.operands, has_division);
}

class Search {
 public:
  Search(const Sides& sides, Outcome claimed, const std::optional<SizeRange>& asked)
      : sides_(sides),
        subject_(subject_of(sides)),
        formulas_{"$" + formula(subject_.divisor) + "$", "$" + formula(subject_.dividend) + "$", {}, sides.primes_only},
        checker_(subject_),
        claimed_(claimed),
        varies_(kernel::mentions_n(subject_.divisor) || kernel::mentions_n(subject_.dividend)),
        has_n_(asked || varies_),
        sizes_(asked.value_or(SizeRange{1, std::nullopt})) {
    const std::optional<SizeRange> named = has_n_ ? std::optional(sizes_) : std::nullopt;
    result_ = {sides, claim_in_words(sides, claimed, named), claim_in_words(formulas_, claimed, named), sizes_};
    if (named && !sides.primes_only) result_.statement.insert(result_.statement.rfind(" n") + 1, "$").append("$");
    result_.note = rounding_note(subject_);
  }

  DividesResult result() && {
    try {
      decide();
    } catch (const kernel::StoppedAt& limit) {
      result_.reason = has_n_ ? fmt::format("at n = {} {}", limit.size, limit.what()) : limit.what();
      if (limit.size > sizes_.first)
        result_.reason += fmt::format("; there is no counterexample up to n = {}", limit.size - 1);
    } catch (const Undecided& limit) {
      result_.reason = limit.what();
    }
    return std::move(result_);
  }

 private:
  void decide() {
    // At one size the working says more than a rule, so a rule is only for numbers past the limit.
    constexpr std::int64_t greatest_worked_size = 1'000'000;
    const bool is_worked = sizes_.last == sizes_.first && sizes_.first <= greatest_worked_size;
    if (!varies_ && !sides_.primes_only) return decide_once();
    if (!is_worked && decide_by_rule(sizes_)) return;
    try {
      decide_size_by_size();
    } catch (const kernel::StoppedAt& limit) {
      // A rule may still know the size that was out of reach.
      const SizeRange size{limit.size, limit.size};
      if (is_worked && decide_by_rule(size)) return;
      const std::optional<Proposal> proposal = find_rule(subject_, opposite(claimed_), size);
      if (!proposal || proposal->failure == limit.size || !is_meant(limit.size)) throw;
      check_one_by_one(limit.size - 1);
      add({{opposite(claimed_), size}, proposal->rule});
      refute(limit.size);
      if (!proposal->failure) result_.argument = argument_for(subject_, steps_.back());
    }
  }

  void decide_once() {
    if (check_one_by_one(sizes_.first)) return;
    steps_.clear();
    add({{claimed_, sizes_}, kernel::Periodic{}});
    uphold(work_at(sizes_.first));
  }

  bool decide_by_rule(const SizeRange& sizes) {
    const std::optional<Proposal> proposal = find_rule(subject_, claimed_, sizes);
    if (!proposal) return false;
    const std::optional<std::int64_t> failure = proposal->failure;
    const bool fails = failure && *failure <= sizes.last.value_or(*failure);
    if (fails && !is_meant(*failure)) return false;
    if (check_one_by_one(proposal->first - 1)) return true;
    if (failure != proposal->first)
      add({{claimed_, {proposal->first, fails ? *failure - 1 : sizes.last}}, proposal->rule});
    if (fails) {
      add({{opposite(claimed_), {*failure, *failure}}, proposal->rule});
      refute(*failure);
    } else if (failure) {
      uphold(fmt::format("each of these sizes was checked; the pattern ends at n = {}", *failure));
    } else {
      uphold_by_rule(proposal->first);
    }
    return true;
  }

  void decide_size_by_size() {
    if (!sizes_.last) return look_for_counterexample();
    if (check_one_by_one(*sizes_.last)) return;
    uphold(sizes_.last == sizes_.first ? work_at(sizes_.first)
                                       : "each of these sizes was checked; nothing is shown about larger ones");
  }

  // For an open range that no rule covers, with far less work than the kernel allows.
  void look_for_counterexample() {
    std::int64_t last = sizes_.first + std::min(limits::claim_search - 1, INT64_MAX - sizes_.first);
    try {
      kernel::Budget budget("looking for a counterexample", UINT64_MAX, limits::claim_search_work);
      kernel::derive(kernel::Exponents{}, subject_, {claimed_, {sizes_.first, last}}, budget);
    } catch (const kernel::Rejection& rejection) {
      check_one_by_one(rejection.size.value_or(sizes_.first));
      return;
    } catch (const kernel::StoppedAt& limit) {
      poll_deadline();
      if (limit.size == sizes_.first) throw;
      last = limit.size - 1;
    }
    result_.reason = fmt::format("no proof for every n was found, and there is no counterexample up to n = {}", last);
  }

  // Goes through the sizes up to `last`. True if that refutes the claim.
  bool check_one_by_one(std::int64_t last) {
    if (last < sizes_.first) return false;
    const Step step{{claimed_, {sizes_.first, last}}, kernel::Exponents{}};
    const auto outcome = checker_.apply(step);
    const auto* rejection = std::get_if<kernel::Rejection>(&outcome);
    if (rejection == nullptr) {
      steps_.push_back(step);
      return false;
    }
    if (rejection->premise == kernel::Premise::value_defined) {
      throw InputError("the claim has no value: " + rejection->cause, "mend it, or leave that size out");
    }
    const std::int64_t failure = rejection->size.value_or(sizes_.first);
    if (failure > sizes_.first) add({{claimed_, {sizes_.first, failure - 1}}, kernel::Exponents{}});
    add({{opposite(claimed_), {failure, failure}}, kernel::Exponents{}});
    refute(failure);
    return true;
  }

  bool is_meant(std::int64_t n) const { return !sides_.primes_only || kernel::is_prime(n); }

  void add(const Step& step) {
    if (std::holds_alternative<kernel::Rejection>(checker_.apply(step)))
      throw Undecided("the proof that was found did not pass its check");
    steps_.push_back(step);
  }

  void conclude(ClaimVerdict verdict, const kernel::Claim& needed) {
    if (!std::holds_alternative<kernel::Theorem>(checker_.conclude({needed})))
      throw Undecided("the proof that was found did not pass its check");
    result_.verdict = verdict;
    result_.certificate = {sides_, {}, {claims_of(steps_), steps_}};
  }

  // Returns the fact that decides.
  std::string work_at(std::int64_t n) {
    Working working = show_working(subject_, n);
    if (working.decisive.empty())
      working.decisive = claim_in_words(formulas_, steps_.back().claim.outcome, std::nullopt);
    const std::string size = has_n_ ? fmt::format("at $n = {}$ ", n) : "";
    for (const std::string& line : working.lines) result_.working.push_back(without_dollars(line));
    result_.worked_solution = as_sentence(size + working.decisive);
    if (!working.lines.empty()) result_.worked_solution += fmt::format(" Working: {}.", fmt::join(working.lines, "; "));
    return without_dollars(size + working.decisive);
  }

  void refute(std::int64_t n) {
    conclude(ClaimVerdict::refuted, {opposite(claimed_), {n, n}});
    if (has_n_) result_.counterexample = n;
    result_.reason = work_at(n);
  }

  void uphold(std::string reason) {
    conclude(ClaimVerdict::holds, {claimed_, sizes_});
    result_.reason = std::move(reason);
  }

  void uphold_by_rule(std::int64_t start) {
    uphold("a general proof covers it, which is too long to write out");
    on_the_side([&] {
      result_.argument = argument_for(subject_, steps_.back());
      result_.reason = without_dollars(result_.argument.gist);
    });
    if (start == sizes_.first) return;
    result_.reason += fmt::format("; below n = {} each size was checked", start);
    auto& passages = result_.argument.passages;
    passages.emplace(passages.begin(), fmt::format("The claim is checked directly {}. From here on, $n >= {}$.",
                                                   in_words({{sizes_.first, start - 1}}), start));
  }

  const Sides& sides_;
  kernel::ArithmeticSubject subject_;
  Sides formulas_;  // between dollar signs, with the constants put in
  kernel::Checker checker_;
  Outcome claimed_;
  bool varies_;
  bool has_n_;
  SizeRange sizes_;
  std::vector<Step> steps_;
  DividesResult result_;
};

}  // namespace

DividesResult decide_divides(const Sides& sides, bool negated, const std::optional<SizeRange>& sizes) {
  return Search(sides, negated ? Outcome::does_not_divide : Outcome::divides, sizes).result();
}

std::string rounding_note(const kernel::ArithmeticSubject& subject) {
  if (!has_division(subject.divisor) && !has_division(subject.dividend)) return "";
  return "/ rounds down, or up if the quotient is negative. To ask whether A/B is whole, use: divides B A";
}

std::string claim_in_words(const Sides& sides, Outcome outcome, const std::optional<SizeRange>& sizes) {
  std::string words = fmt::format("{} {} {}", sides.divisor,
                                  outcome == Outcome::divides ? "divides" : "does not divide", sides.dividend);
  if (sizes)
    words += sides.primes_only ? " for every prime n in " + to_text(SizeSet{*sizes}) : " " + in_words({*sizes});
  std::vector<std::string> constants;
  for (const auto& [name, value] : sides.constants) constants.push_back(name + " = " + value.get_str());
  return constants.empty() ? words : words + ", with " + listed(constants);
}

}  // namespace shuffleproof
