// Each rule refuses the goals that it does not serve. And for each premise of the rules on samples, derangements and
// cycles: a step that meets it, and one that breaks it and is refused for that reason.
#include <doctest/doctest.h>

#include <algorithm>

#include "tests/proofs/samplers.hpp"
#include "tests/proofs/steps.hpp"

namespace shuffleproof::testing {
namespace {

Refusal for_goal(const std::string& program, const ShuffleOptions& options, Outcome outcome, std::int64_t n,
                 const Rule& rule) {
  const Claim claim{outcome, {n, n}, options.goal.value_or(Goal::order)};
  return refusal(program, {{claim}, {{claim, rule}}}, options);
}

const ShuffleOptions for_derangements{.goal = Goal::derangement};
const ShuffleOptions cycling{.goal = Goal::cycle};

TEST_CASE("a rule serves only the goals that it declares") {
  struct Row {
    Rule rule;
    std::string_view served;  // Order, ordered sample as List, Set, Derangement, Cycle
  };
  const std::vector<Row> rows{
      {Divisibility{}, "OLSDC"}, {Position{{0}, {0}}, "OLDC"}, {Inclusion{{0}}, "S"},      {Parity{}, "O"},
      {Chain{}, "OLS"},          {CycleChain{}, "C"},          {Branches{}, "OLS"},        {Lumping{}, "S"},
      {Exhaustive{}, "OLSDC"},   {Excess{}, "OLSDC"},          {Extrapolation{}, "OLSDC"}, {Path{}, "OLSDC"},
      {LoopChain{}, "O"},        {LoopCoprime{n_less_1}, "O"}, {LoopFewPaths{}, "O"}};
  const std::map<char, ShuffleOptions> goals{{'O', {}},
                                             {'L', {.take = 2, .goal = Goal::order}},
                                             {'S', {.take = 2, .goal = Goal::set}},
                                             {'D', for_derangements},
                                             {'C', cycling}};
  for (const Row& row : rows) {
    for (const auto& entry : goals) {
      const Refusal found = for_goal(naive, entry.second, biased, 4, row.rule);
      const bool refuses = found == goal_served || found == loop_shape;
      CHECK_MESSAGE(refuses == (row.served.find(entry.first) == std::string_view::npos), rule_names[row.rule.index()],
                    " for ", entry.first);
    }
  }
}

TEST_CASE("a step about one goal says nothing of another") {
  const Claim as_set{uniform, {5, 5}, Goal::set};
  const Claim as_list{uniform, {5, 5}, Goal::order};
  CHECK(refusal(reservoir(), {{as_set}, {{as_set, Lumping{}}}}, taking(2)) == accepted);
  CHECK(refusal(reservoir(), {{as_list}, {{as_set, Lumping{}}}}, taking(2)) == claim_derived);

  // The claim's goal counts, whatever the options say.
  CHECK(refusal(reservoir(), {{as_list}, {{as_list, Exhaustive{}}}}, taking(2)) == outcome_matches);
  const Claim deranged{biased, {5, 5}, Goal::derangement};
  CHECK(refusal(reservoir(), {{deranged}, {{deranged, Exhaustive{}}}}, taking(2)) == goal_served);
  const Claim of_one_card{biased, {1, 1}, Goal::derangement};
  CHECK(refusal(fisher_yates, {{of_one_card}, {{of_one_card, Divisibility{}}}}) == goal_served);
}

TEST_CASE("the rules on loops refuse a program whose result is a sample, or in which a card's value can matter") {
  CHECK(step(naive + "return a[0..0]", biased, "3..", LoopCoprime{n_less_1}) == loop_shape);
  CHECK(step("array b\n" + fisher_yates + "return b", uniform, "2..", LoopChain{}) == loop_shape);
  for (const char* body :
       {"swap a[i], a[a[0] - 1]", "swap a[i], a[random(0, a[i] - 1)]", "move a[i] to a[0] - 1", "j = a[i] + 0",
        "if a[i] != i + 1 { swap a[i], a[0] }", "if a[i] != a[0] { swap a[i], a[0] }", "key[i] = a[i]",
        "key[i] = -a[i]", "key[a[i] - 1] = i", "key[i] = random(1, a[i])", "a[i] = i + 1", "swap a[i], key[i]",
        "swap a[i], j", "j = a[i]; a[i] = a[0]; a[0] = j; swap a[i], a[j - 1]",
        "j = a[i]; a[i] = a[j - 1]; a[j - 1] = j"}) {
    const std::string program = "array key; j = 0\n" + fisher_yates + "for i = 0 to n - 1 { " + body + " }";
    CHECK_MESSAGE(step(program, uniform, "2..", LoopChain{}) == loop_shape, body);
  }
  for (const char* after :
       {"for i = 1 to a[0] { swap a[0], a[1] }", "j = a[0]", "param m = 1; m = a[0]",
        "i = 0; while i < a[0] { swap a[0], a[1]; i = i + 1 }", "while a[0] > 1 { swap a[0], a[1] }"}) {
    CHECK_MESSAGE(step(fisher_yates + after, uniform, "2..", LoopChain{}) == loop_shape, after);
  }
}

TEST_CASE("divisibility counts the outcomes of the goal") {
  const std::string five_swaps = partial_shuffle("random(0, n - 1)");
  CHECK(for_goal(five_swaps, taking(5), biased, 52, Divisibility{17}) == accepted);
  CHECK(for_goal(five_swaps, taking(5), biased, 52, Divisibility{47}) ==
        prime_lacking);  // divides 52!, but not C(52, 5)
  CHECK(for_goal(partial_shuffle(), taking(5, Goal::order), biased, 52, Divisibility{}) == prime_lacking);
  CHECK(for_goal(sattolo, for_derangements, biased, 5, Divisibility{}) == accepted);  // 44 = 4 * 11 does not divide 24
  CHECK(for_goal(sattolo, for_derangements, biased, 5, Divisibility{2}) == prime_lacking);
  CHECK(for_goal(sattolo, cycling, biased, 5, Divisibility{}) == prime_lacking);
}

TEST_CASE("position knows the fair chance of each goal") {
  CHECK(for_goal(reservoir(), taking(2, Goal::order), biased, 5, Position{{0}, {1}, 0}) == accepted);
  CHECK(for_goal(partial_shuffle(), taking(2, Goal::order), biased, 5, Position{{0}, {1}}) == chance_unfair);
  CHECK(for_goal(partial_shuffle(), taking(2, Goal::order), biased, 5, Position{{0, 4}, {1, 0}}) == chance_unfair);
  CHECK(for_goal(partial_shuffle(), taking(2, Goal::order), biased, 5, Position{{4}, {4}}) == cards_in_deck);
  for (const ShuffleOptions& options : {for_derangements, cycling}) {
    CHECK(for_goal(fisher_yates, options, biased, 5, Position{{2}, {2}, mpq_class(1, 5)}) == accepted);
    CHECK(for_goal(sattolo, options, biased, 5, Position{{2}, {2}}) == chance_unfair);
    CHECK(for_goal(sattolo, options, biased, 5, Position{{2}, {3}}) == chance_unfair);
    CHECK(for_goal(sattolo, options, biased, 5, Position{{0, 1}, {1, 0}}) == goal_served);
  }
  CHECK(for_goal(sattolo, cycling, biased, 1, Position{{0}, {0}}) == goal_served);
}

TEST_CASE("inclusion") {
  const std::string too_short = reservoir("random(0, i - 1)");
  CHECK(for_goal(too_short, taking(2), biased, 4, Inclusion{{0}, mpq_class(1, 3)}) == accepted);
  CHECK(for_goal(too_short, taking(2), biased, 4, Inclusion{{2, 3}, mpq_class(1, 3)}) == accepted);
  CHECK(for_goal(too_short, taking(2), biased, 4, Inclusion{{0}, mpq_class(1, 4)}) == chance_as_stated);
  CHECK(for_goal(too_short, taking(2), biased, 4, Inclusion{{0, 2}}) == chance_unfair);
  CHECK(for_goal(reservoir(), taking(2), biased, 4, Inclusion{{0}}) == chance_unfair);
  for (const Inclusion& wrong : std::vector<Inclusion>{{}, {{4}}, {{-1}}, {{1, 1}}, {{0, 1, 2}}}) {
    CHECK(for_goal(reservoir(), taking(2), biased, 4, wrong) == cards_in_deck);
  }
}

TEST_CASE("a chain settles a sample only if the sample's own slots are settled at the end") {
  const ShuffleOptions two = taking(2, Goal::order);
  CHECK(for_goal(partial_shuffle(), two, uniform, 6, Chain{}) == accepted);
  for (const std::string& program :
       {partial_shuffle() + "swap a[1], a[2]", partial_shuffle() + "swap a[1], a[random(1, 2)]",
        std::string("param k = 2; swap a[0], a[random(0, n - 1)]"),
        "param k = 2\n" + cut,  // fills both slots evenly, but not independently
        std::string("param k = 2; for i = n - 1 downto n - 2 { swap a[i], a[random(0, i)] }")}) {
    CAPTURE(program);
    REQUIRE_FALSE(counts_of(program, 6, two).uniform());
    CHECK(for_goal(program, two, uniform, 6, Chain{false}) == chain_complete);
    CHECK(for_goal(program, two, uniform, 6, Chain{true}) == chain_complete);
  }
}

TEST_CASE("lumping") {
  for (const std::string& program : {reservoir(), selection(), partial_shuffle()}) {
    CHECK(for_goal(program, taking(5), uniform, 20, Lumping{}) == accepted);
    CHECK(for_goal(program, taking(5), biased, 20, Lumping{}) == outcome_matches);
  }
  // The second takes each card with the right chance, and the third each pair of neighbours too rarely by a hair.
  for (const std::string& program : {reservoir("random(0, i - 1)"), "param k = 2\n" + cut,
                                     reservoir() + "if random(1, 10^9) == 1 { a[0] = 1; a[1] = 2 }"}) {
    CHECK(for_goal(program, taking(2), uniform, 8, Lumping{}) == outcome_matches);
    CHECK(for_goal(program, taking(2), biased, 8, Lumping{}) == accepted);
  }
  CHECK(for_goal("param k = 2\n" + cut, taking(26), biased, 52, Lumping{}) == classes_few);
}

TEST_CASE("cycle-chain") {
  CHECK(for_goal(sattolo, cycling, uniform, 52, CycleChain{false}) == accepted);
  CHECK(for_goal("for i = 1 to n - 1 { swap a[i], a[random(0, i - 1)] }", cycling, uniform, 9, CycleChain{true}) ==
        accepted);
  for (const std::string& program :
       {fisher_yates, sattolo + sattolo, sattolo + "swap a[0], a[1]", "swap a[0], a[1]\n" + sattolo,
        std::string("for i = n - 1 downto 2 { swap a[i], a[random(0, i - 1)] }"),
        std::string("for i = n - 1 downto 1 { swap a[i], a[random(0, i) % i] }"),
        std::string("for i = n - 1 downto 1 { swap a[0], a[random(1, i)] }"),
        std::string("for i = n - 1 downto 1 { swap a[i], a[i - 1 + random(0, 0)] }")}) {
    CAPTURE(program);
    REQUIRE_FALSE(counts_of(program, 5, cycling).uniform());
    CHECK(for_goal(program, cycling, uniform, 5, CycleChain{false}) == chain_complete);
    CHECK(for_goal(program, cycling, uniform, 5, CycleChain{true}) == chain_complete);
  }
}

TEST_CASE("excess") {
  CHECK(for_goal(naive, {}, biased, 3, Excess{{0, 2, 1}, 3}) == accepted);
  CHECK(for_goal(naive, {}, biased, 3, Excess{{0, 2, 1}, 2}) == share_exceeded);
  CHECK(for_goal(naive, {}, biased, 3, Excess{{0, 1, 2}, 3}) == share_exceeded);
  CHECK(for_goal(naive, for_derangements, biased, 3, Excess{{0, 1, 2}, 3}) == accepted);
  CHECK(for_goal(sattolo, for_derangements, biased, 3, Excess{{0, 1, 2}, 3}) == share_exceeded);
  CHECK(for_goal(sattolo, for_derangements, biased, 3, Excess{{1, 2, 0}, 3}) == share_exceeded);  // just its share
  CHECK(for_goal(sattolo, for_derangements, biased, 3, Excess{{0, 0, 0}, 3}) == share_exceeded);
  CHECK(for_goal(until_deranged(), for_derangements, biased, 4, Excess{{1, 0, 3, 2}, 200}) == share_exceeded);
  CHECK(for_goal(naive, {}, biased, 3, Excess{{0, 2}, 3}) == cards_in_deck);
  CHECK(for_goal(naive, {}, biased, 3, Excess{{0, 18, 0}, 3}) == cards_in_deck);
  CHECK(for_goal(naive, {}, biased, 10, Excess{}) == few_cards);
  CHECK(for_goal(naive + "swap a[0], a[random(0, n)]", {}, biased, 3, Excess{{0, 2, 1}, 4}) == no_fault);
}

TEST_CASE("extrapolation") {
  // Each try takes two draws, and fails with chance 1/2.
  const std::string again = "repeat { swap a[0], a[random(0, 1)] } until random(0, 1) == 0";
  CHECK(for_goal(again, {}, uniform, 2, Extrapolation{{0, -1, 0, 2}}) == accepted);
  CHECK(for_goal(again, {}, uniform, 2, Extrapolation{{0, 1, 0, -2}}) == accepted);
  CHECK(for_goal(again, {}, biased, 2, Extrapolation{{0, -1, 0, 2}}) == outcome_matches);
  CHECK(for_goal(again, for_derangements, biased, 2, Extrapolation{{0, -1, 0, 2}}) == accepted);
  for (const Extrapolation& wrong : std::vector<Extrapolation>{{}, {{0, 0}}, {{1}}, {{0, -1, 0, 3}}, {{0, -1, 2}}}) {
    CHECK(for_goal(again, {}, uniform, 2, wrong) == running_paths_cancel);
  }
  CHECK(for_goal(fisher_yates, {}, biased, 3, Extrapolation{{0, 0, 1, -1}}) == running_paths_cancel);
  CHECK(for_goal("repeat { } until random(0, 1) == 2", {}, uniform, 2, Extrapolation{{-1, 1}}) == always_ends);
}

}  // namespace
}  // namespace shuffleproof::testing
