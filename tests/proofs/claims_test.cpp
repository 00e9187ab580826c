// `divides` on claims from textbooks, and on generated ones, whose truth is found by multiplying the numbers out.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <fstream>
#include <map>
#include <set>

#include "proofs/claims/divides.hpp"
#include "proofs/claims/formula.hpp"
#include "tests/proofs/generating.hpp"
#include "tests/proofs/oracle.hpp"
#include "tests/proofs/steps.hpp"

namespace shuffleproof::testing {
namespace {

constexpr long greatest_compared = 300;

// The least n up to the greatest compared at which the outcome is another. Sizes with large numbers are passed over.
std::optional<std::int64_t> first_failure(const Sides& sides, Outcome outcome, long first) {
  const ArithmeticSubject subject = subject_of(sides);
  for (long n = first; n <= greatest_compared; ++n) {
    if (multiplied_outcome(subject.divisor, subject.dividend, n).value_or(outcome) != outcome) return n;
  }
  return std::nullopt;
}

std::string answer_of(const DividesResult& result) {
  if (result.counterexample) return fmt::format("refuted at {}", *result.counterexample);
  return std::string(claim_verdict_names[static_cast<std::size_t>(result.verdict)]);
}

std::string answer(const Sides& sides, Outcome outcome, const std::string& sizes = "1..") {
  const DividesResult result = decide_divides(sides, outcome == does_not_divide, parse_sizes(sizes));
  if (result.verdict != ClaimVerdict::undecided) CHECK(verifies(result.certificate));
  return answer_of(result);
}

struct Case {
  Sides sides;
  std::string sizes;
  Outcome outcome;
  std::string answer;
};

std::vector<Case> cases_in(const std::string& file) {
  std::ifstream lines("tests/proofs/cases/" + file);
  std::vector<Case> cases;
  std::string claim;
  std::getline(lines, claim);
  for (Case row; std::getline(lines, row.sides.divisor, '\t'); cases.push_back(row)) {
    for (std::string* cell : {&row.sides.dividend, &row.sizes, &claim}) std::getline(lines, *cell, '\t');
    std::getline(lines, row.answer);
    row.outcome = claim == "divides" ? divides : does_not_divide;
  }
  REQUIRE(cases.size() > 10);
  return cases;
}

TEST_CASE("the claims of problem sheets are settled, and each proof is written out") {
  const std::set<std::string> out_of_reach{"2^(2^(n+1))-1 by 2^(2^n)+1", "(n^2)! by (n!)^(n+1)", "2^n-1 by n"};
  for (const char* file : {"claims.tsv", "textbook_claims.tsv"}) {
    for (const Case& row : cases_in(file)) {
      CAPTURE(row.sides.divisor);
      CAPTURE(row.sides.dividend);
      const SizeRange sizes = parse_sizes(row.sizes);
      const DividesResult result = decide_divides(row.sides, row.outcome == does_not_divide, sizes);
      if (out_of_reach.contains(row.sides.dividend + " by " + row.sides.divisor)) {
        CHECK(result.verdict == ClaimVerdict::undecided);
        CHECK(result.reason.starts_with("no proof for every n was found, and there is no counterexample up to n = "));
        continue;
      }
      CHECK(answer_of(result) == row.answer);
      CHECK(verifies(result.certificate));
      CHECK(result.counterexample == first_failure(row.sides, row.outcome, sizes.first));
      CHECK(result.argument.passages.empty() == (result.verdict == ClaimVerdict::refuted));
    }
  }
}

TEST_CASE("a true claim with one constant off by one is refuted at the least n") {
  int refuted = 0;
  const auto compare = [&](const Case& row, const Sides& near) {
    CAPTURE(near.divisor);
    CAPTURE(near.dividend);
    std::optional<std::int64_t> failure;
    try {
      failure = first_failure(near, row.outcome, parse_sizes(row.sizes).first);
    } catch (const InputError&) {
      return;
    }
    if (!failure) return;
    CHECK(answer(near, row.outcome, row.sizes) == fmt::format("refuted at {}", *failure));
    ++refuted;
  };
  for (const char* file : {"claims.tsv", "textbook_claims.tsv"}) {
    for (const Case& row : cases_in(file)) {
      for (std::string Sides::*side : {&Sides::divisor, &Sides::dividend}) {
        const std::string& text = row.sides.*side;
        for (std::size_t at = text.find_first_of("0123456789"); at != std::string::npos;) {
          const std::string digits = text.substr(at, text.find_first_not_of("0123456789", at) - at);
          for (const int change : {-1, 1}) {
            Sides near = row.sides;
            (near.*side).replace(at, digits.size(), std::to_string(std::stoi(digits) + change));
            compare(row, near);
          }
          at = text.find_first_of("0123456789", at + digits.size());
        }
      }
    }
  }
  CHECK(refuted > 300);
}

TEST_CASE("a claim that first fails late is refuted there") {
  CHECK(answer({"1009", "n^2+n+1009"}, does_not_divide) == "refuted at 1008");
  CHECK(answer({"999983", "n+1"}, does_not_divide) == "refuted at 999982");
  CHECK(answer({"999983", "n+1"}, does_not_divide, "1..999981") == "holds");
  CHECK(answer({"100003", "2^n-1"}, does_not_divide) == "refuted at 100002");
  CHECK(answer({"n+1", "n^2+100002"}, does_not_divide) == "refuted at 100002");
  CHECK(answer({"n", "2^n-2"}, does_not_divide, "338..") == "refuted at 341");
  CHECK(answer({"n^2", "2^(n-1)-1"}, does_not_divide, "2..") == "refuted at 1093");
  CHECK(answer({"2^n", "2^10*n!"}, divides) == "refuted at 2047");
  CHECK(answer({"10^30", "n!"}, does_not_divide) == "refuted at 125");
  CHECK(answer({"10^30", "n!"}, divides, "125..") == "holds");
}

// Sides of the kinds that the rules are for, so that many steps are accepted.
Sides likely_sides(Picker& pick) {
  const auto line = [&] { return "(" + pick({"", "", "2", "3"}) + "n" + pick({"", "", "", "+1", "-1", "+2"}) + ")"; };
  const auto small = [&] { return pick({"1", "2", "2", "3", "4", "5", "6", "8", "9", "(-1)", "(-2)"}); };
  const auto sign = [&] { return pick({"+", "-"}); };
  const auto factor = [&] {
    return pick({line() + "!", line() + "!", line(), small(), small() + "^" + line(),
                 "(n^2" + pick({"-1", "+n", "+3n+2"}) + ")", "C(" + line() + "," + pick({"n", "2"}) + ")",
                 "(" + line() + "!/" + line() + ")"});
  };
  const auto term = [&] {
    return pick({small() + "^" + line(), small(), line() + "^" + pick({"1", "2", "3", "n", "(2n)"}), line() + "!",
                 "(" + line() + "*" + line() + pick({"/", "%"}) + small() + ")", "2^2^n", "n*" + small() + "^n",
                 "C(n,3)"});
  };
  const std::string polynomial =
      pick({line(), line(), line() + "^2", "(n^2+n+1)", "(2^n" + sign() + "1)", "2^" + line()});
  const std::string kind = pick({"constant", "polynomial", "power", "factorial", "tower"});
  if (kind == "constant") return {small(), term() + sign() + term()};
  if (kind == "polynomial")
    return {polynomial, pick({term(), polynomial + "*" + term()}) + sign() + pick({"0", "1", term()})};
  if (kind == "power") return {polynomial, line() + "^" + line() + sign() + pick({"1", "n", line() + "^" + line()})};
  if (kind == "factorial") return {factor() + pick({"", "*" + factor()}), factor() + pick({"", "*" + factor()})};
  const std::string k = pick({"2", "3"});
  return {k + "^" + line(), small() + "^(" + k + "^n)" + sign() + pick({"1", small() + "^(" + k + "^n)"})};
}

TEST_CASE("whatever a rule on arithmetic accepts is true, up to n = 300") {
  Picker pick;
  std::map<std::string_view, int> tally;
  for (int count = 0; count < 1500; ++count) {
    const Sides sides = likely_sides(pick);
    const SizeRange sizes{count % 4, std::nullopt};
    CAPTURE(sides.divisor);
    CAPTURE(sides.dividend);
    CAPTURE(sizes.first);
    const ArithmeticSubject subject = subject_of(sides);
    Checker checker(subject);
    for (const Outcome outcome : {divides, does_not_divide}) {
      bool is_accepted = false;
      for (const Rule& rule :
           std::vector<Rule>{Periodic{}, Periodic{2}, Periodic{4}, Quotient{}, Congruence{1}, Congruence{2},
                             Congruence{6}, Lifting{}, Landau{}, PrimeBound{2}, PrimeBound{3}}) {
        if (!std::holds_alternative<Conclusion>(checker.apply({{outcome, sizes}, rule}))) continue;
        is_accepted = true;
        ++tally[rule_names[rule.index()]];
        CHECK_FALSE(argument_for(subject, {{outcome, sizes}, rule}).passages.empty());
      }
      if (is_accepted) CHECK(first_failure(sides, outcome, sizes.first) == std::nullopt);
    }
  }
  for (const char* rule : {"periodic", "quotient", "congruence", "lifting", "landau", "prime-bound"}) {
    CHECK_MESSAGE(tally[rule] > 5, rule);
  }
}

std::string arithmetic(Picker& pick, int depth) {
  if (depth == 0) return pick({"n", "n", "n", "(n-1)", "(n+1)", "0", "1", "2", "6", "4294967311"});
  const std::string left = arithmetic(pick, depth - 1);
  const std::string right = arithmetic(pick, depth - 1);
  return "(" +
         pick({left, "-" + left, left + "!", left + pick({"*", "*", "^", "^", "+", "-", "/", "%"}) + right,
               left + "^" + right, "C(" + left + "," + right + ")"}) +
         ")";
}

TEST_CASE("divides agrees with multiplying the numbers out") {
  Picker pick;
  constexpr int last = 12;
  int compared = 0;
  for (int count = 0; count < 1500; ++count) {
    const Sides sides{pick({"n!", arithmetic(pick, 1), arithmetic(pick, 2)}), arithmetic(pick, 1 + count % 2)};
    const bool negated = count % 3 != 0;
    const SizeRange sizes{count % 5, last};
    CAPTURE(sides.divisor);
    CAPTURE(sides.dividend);
    const ArithmeticSubject subject = subject_of(sides);
    std::optional<std::int64_t> failure;
    bool in_reach = true;
    try {
      for (long n = sizes.first; n <= last && in_reach && !failure; ++n) {
        const std::optional<Outcome> truth = multiplied_outcome(subject.divisor, subject.dividend, n);
        in_reach = truth.has_value();
        if ((truth == Outcome::divides) == negated) failure = n;
      }
    } catch (const InputError&) {
      CHECK_THROWS_AS(decide_divides(sides, negated, sizes), InputError);
      continue;
    }
    if (!in_reach) continue;
    const DividesResult result = decide_divides(sides, negated, sizes);
    CHECK(result.verdict == (failure ? ClaimVerdict::refuted : ClaimVerdict::holds));
    CHECK(result.counterexample == failure);
    CHECK(verifies(result.certificate));
    // A proof shows the sides in its own notation, which must mean the same.
    const ArithmeticSubject shown = subject_of(Sides{formula(subject.divisor), formula(subject.dividend)});
    CHECK(plain_value(shown.dividend, sizes.first) == plain_value(subject.dividend, sizes.first));
    ++compared;
  }
  CHECK(compared > 800);
}

}  // namespace
}  // namespace shuffleproof::testing
