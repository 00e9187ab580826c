#include "proofs/claims/rule_search.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "proofs/claims/argument.hpp"
#include "proofs/kernel/arithmetic/factorial_ratio.hpp"
#include "proofs/kernel/arithmetic/rules.hpp"
#include "support/deadline.hpp"
#include "support/limits.hpp"

namespace shuffleproof {
namespace {

using kernel::Premise;

class RuleSearch {
 public:
  RuleSearch(const kernel::ArithmeticSubject& subject, kernel::Outcome outcome, const SizeRange& sizes)
      : subject_(subject), outcome_(outcome), first_(sizes.first), last_(sizes.last.value_or(INT64_MAX)) {}

  // Late starts mean large numbers, so they wait until every rule has had its turn at the early ones.
  std::optional<Proposal> proposal() && {
    constexpr std::int64_t short_delay = 255;
    for (const std::int64_t delay : {short_delay, limits::claim_delay}) {
      latest_ = first_ + std::min(delay, last_ - first_);
      try_each_rule();
      if (found_ || latest_ == last_) break;
    }
    return std::move(found_);
  }

 private:
  // The rules with the plainest proofs come first.
  void try_each_rule() {
    const bool divides = outcome_ == kernel::Outcome::divides;
    if (!divides) try_coprime();
    if (!kernel::mentions_n(subject_.divisor)) try_constant_divisor();
    attempt(kernel::Quotient{});
    if (divides) attempt(kernel::Lifting{});
    if (kernel::mentions_n(subject_.divisor)) {
      for (const std::int64_t period : {1, 2, 3, 4, 5, 6, 8, 10, 12}) attempt(kernel::Congruence{period});
    }
    if (divides) {
      attempt(kernel::Landau{});
    } else {
      try_prime_bounds();
      constexpr std::int64_t greatest_modulus = 32;
      for (std::int64_t modulus = 2; modulus <= greatest_modulus; ++modulus) attempt(kernel::Periodic{modulus});
    }
  }

  // A rejection or a limit only ends this line of search; a deadline ends all.
  void unless_found(const auto& work) {
    try {
      if (!found_) work();
    } catch (const kernel::Rejection&) {
    } catch (const Undecided&) {
      poll_deadline();
    }
  }

  // None if a later start may help. Throws a Rejection if it cannot.
  template <class Rule>
  std::optional<Proposal> from(const Rule& rule, std::int64_t first) try {
    budget_.spend(20'000);  // for the exception that ends most tries
    const kernel::Outcome shown = kernel::derive(rule, subject_, {outcome_, {first, std::nullopt}}, budget_);
    kernel::require(shown == outcome_, Premise::outcome_matches, "the rule shows the opposite");
    return Proposal{rule, first};
  } catch (const kernel::Rejection& rejection) {
    if (rejection.size) return Proposal{rule, first, rejection.size};
    const auto is_early = {Premise::not_negative,     Premise::cycle_begun,         Premise::remainder_small,
                           Premise::exponent_bounded, Premise::factor_of_factorial, Premise::factor_gained,
                           Premise::modulus_suits};
    if (std::ranges::count(is_early, rejection.premise) == 0) throw;
    return std::nullopt;
  }

  // Doubles the delay until the rule speaks, and then bisects.
  template <class Rule>
  void attempt(const Rule& rule) {
    unless_found([&] {
      std::int64_t too_early = first_ - 1;
      for (std::int64_t start = first_; !(found_ = from(rule, start));) {
        if (start == latest_) return;
        too_early = std::exchange(start, start + std::min(start - first_ + 1, latest_ - start));
      }
      while (found_->first - 1 > too_early) {
        const std::int64_t middle = too_early + (found_->first - too_early) / 2;
        if (std::optional<Proposal> earlier = from(rule, middle)) {
          found_ = std::move(earlier);
        } else {
          too_early = middle;
        }
      }
    });
  }

  // One period makes the plainest proof while its table is short, and else induction does.
  void try_constant_divisor() {
    if (found_) return;
    attempt(kernel::Quotient{});
    std::optional<Proposal> by_quotient = std::exchange(found_, std::nullopt);
    constexpr int greatest_tabulated = 10'000;
    unless_found([&] {
      if (by_quotient && abs(kernel::value_of(subject_.divisor, 0, budget_)) > greatest_tabulated) return;
      attempt(kernel::Periodic{});
      if (by_quotient && found_ && !has_short_period(subject_, found_->first, budget_)) found_.reset();
    });
    if (!found_) found_ = std::move(by_quotient);
  }

  void try_coprime() {
    if (subject_.divisor.op != syntax::Operator::factorial) return;
    for (const std::int64_t offset : {-1, 0, -2}) attempt(kernel::Coprime{{true, offset}});
    unless_found([&] {
      // Its terms at one n rule out primes more quickly than the rule would.
      const std::vector<kernel::Term> terms = kernel::product_of(subject_.dividend, 3, budget_).terms;
      int tries = 3;
      for (std::int64_t prime = 2; tries > 0 && prime <= limits::claim_search; ++prime) {
        const auto has_prime = [&](const kernel::Term& term) {
          return term.is_factorial ? term.base >= prime : term.base % prime == 0;
        };
        if (std::ranges::any_of(terms, has_prime) || !kernel::is_prime(prime)) continue;
        attempt(kernel::Coprime{{false, prime}});
        --tries;
      }
    });
  }

  void try_prime_bounds() {
    unless_found([&] {
      const kernel::FactorialRatio ratio = kernel::ratio_of(subject_.divisor, subject_.dividend, latest_, budget_);
      for (const auto& [prime, exponent] : ratio.primes) {
        if (exponent.at(latest_) > 0) attempt(kernel::PrimeBound{prime});
      }
      for (const std::int64_t prime : {2, 3, 5, 7, 11, 13}) attempt(kernel::PrimeBound{prime});
    });
  }

  const kernel::ArithmeticSubject& subject_;
  kernel::Outcome outcome_;
  std::int64_t first_;
  std::int64_t last_;
  std::int64_t latest_ = 0;  // start that is tried
  kernel::Budget budget_{"looking for a rule", UINT64_MAX, limits::claim_search_work};
  std::optional<Proposal> found_;
};

}  // namespace

std::optional<Proposal> find_rule(const kernel::ArithmeticSubject& subject, kernel::Outcome outcome,
                                  const SizeRange& sizes) {
  return RuleSearch(subject, outcome, sizes).proposal();
}

}  // namespace shuffleproof
