// For each premise of the core and the rules on graphs: a step that meets it, and one that breaks it and is refused for
// that reason.
#include <doctest/doctest.h>

#include "support/errors.hpp"
#include "tests/proofs/steps.hpp"

namespace shuffleproof::testing {
namespace {

Refusal on_graph(const Graph& graph, Outcome outcome, const Rule& rule) {
  return refusal(ShuffleSubject{[&](int) { return graph; }}, one_step(outcome, {3, 3}, rule));
}

TEST_CASE("the core derives only what the steps cover") {
  const Step one{{uniform, {1, 1}}, Chain{}};
  const Step two{{uniform, {2, 2}}, Chain{}};
  const Step rest{{uniform, {3, std::nullopt}}, LoopChain{}};
  const Claim every{uniform, {1, std::nullopt}};
  CHECK(refusal(fisher_yates, {{every}, {rest, two, one}}) == accepted);
  CHECK(refusal(fisher_yates, {}) == has_claim);
  CHECK(refusal(fisher_yates, {{}, {one}}) == has_claim);
  CHECK(refusal(fisher_yates, {{every}, {}}) == claim_derived);
  CHECK(refusal(fisher_yates, {{every}, {one, two}}) == claim_derived);
  CHECK(refusal(fisher_yates, {{every}, {one, rest}}) == claim_derived);
  CHECK(refusal(fisher_yates, {{every}, {two, rest}}) == claim_derived);
  CHECK(refusal(fisher_yates, {{{biased, {1, 1}}}, {one}}) == claim_derived);
  CHECK(refusal(fisher_yates, {{one.claim, two.claim}, {one}}) == claim_derived);
  CHECK(refusal(fisher_yates, {{{uniform, {2, 1}}}, {one}}) == sizes_valid);
  CHECK(step(fisher_yates, uniform, "0", Chain{}) == sizes_valid);
  CHECK(step(fisher_yates, biased, "3", Chain{}) == outcome_matches);
  CHECK(step(fisher_yates, uniform, "3..4", Chain{}) == one_size);
  CHECK(step(fisher_yates, uniform, "3..", Chain{}) == one_size);
  CHECK(step(fisher_yates, uniform, "3", Exponents{}) == subject_fits);
  CHECK(step("n!", "n^n", uniform, "3", Chain{}) == subject_fits);
  CHECK(step("n!", "n^n", uniform, "3", LoopChain{}) == subject_fits);
  CHECK_THROWS_AS(step(fisher_yates, uniform, "1000000000", Chain{}), Undecided);
}

TEST_CASE("uniform and biased both need a sound graph with no fault") {
  const std::string rare_fault = "if random(1, 1000) == 1 { swap a[0], a[n] }";
  const std::string rare_trap = "if random(1, 1000) == 1 { repeat { } until random(0, 1) == 2 }";
  for (const Rule& rule : std::vector<Rule>{Chain{}, Branches{}, Exhaustive{}}) {
    CHECK(step(fisher_yates, uniform, "3", rule) == accepted);
    CHECK(step(fisher_yates + rare_fault, uniform, "3", rule) == no_fault);
    CHECK(step(fisher_yates + rare_trap, uniform, "3", rule) == always_ends);
  }
  for (const Rule& rule : std::vector<Rule>{Divisibility{3}, Position{{0}, {0}}, Parity{}, Exhaustive{}}) {
    CHECK(step(sattolo, biased, "3", rule) == accepted);
    CHECK(step(sattolo + rare_fault, biased, "3", rule) == no_fault);
    CHECK(step(sattolo + rare_trap, biased, "3", rule) == always_ends);
  }

  Graph graph = graph_of(fisher_yates, 3);
  REQUIRE(on_graph(graph, uniform, Chain{}) == accepted);
  SUBCASE("of this size") { graph = graph_of(fisher_yates, 2); }
  SUBCASE("whose chances add up") { graph.chances.back() /= 2; }
  SUBCASE("whose chances are positive") { graph.chances.back() = 0; }
  SUBCASE("whose moves fill a slot once") { graph.moves.back() = {{0, 1}, {0, 2}}; }
  SUBCASE("whose moves lose no card") { graph.moves.back() = {{0, 1}}; }
  CHECK(on_graph(graph, uniform, Chain{}) == graph_well_formed);
}

TEST_CASE("an unfinished graph shows nothing") {
  Graph graph = graph_of(fisher_yates, 3);
  graph.nodes.back() = {NodeKind::unexplored};
  CHECK_THROWS_AS(on_graph(graph, uniform, Chain{}), Undecided);
  CHECK(on_graph(graph, faulty, kernel::Path{{0}}) == path_faults);
}

TEST_CASE("divisibility") {
  CHECK(step(naive, biased, "4", Divisibility{3}) == accepted);
  CHECK(step(naive, biased, "4", Divisibility{2}) == prime_lacking);
  for (const int wrong : {-3, 0, 1, 4, 5}) CHECK(step(naive, biased, "4", Divisibility{wrong}) == prime_in_range);
  // Its ranges lack the prime 3, which solving the retry loop brings in.
  const std::string coins =
      "repeat { j = 2 * random(0, 1) + random(0, 1) } until j < 3; swap a[2], a[j]; swap a[1], a[random(0, 1)]";
  CHECK(step(coins, biased, "3", Divisibility{3}) == prime_lacking);
  CHECK(step(coins, uniform, "3", Chain{}) == accepted);
}

TEST_CASE("position") {
  CHECK(step(naive, biased, "3", Position{{1}, {1}, mpq_class(8, 27)}) == accepted);
  CHECK(step(naive, biased, "5", Position{{1}, {1}, mpq_class(564, 3125)}) == accepted);
  CHECK(step(naive, biased, "3", Position{{1}, {1}, mpq_class(7, 27)}) == chance_as_stated);
  CHECK(step(naive, biased, "3", Position{{0}, {0}}) == chance_unfair);
  CHECK(step(cut, biased, "4", Position{{0, 1}, {3, 0}, mpq_class(1, 4)}) == accepted);
  CHECK(step(fisher_yates, biased, "4", Position{{0, 1}, {3, 0}}) == chance_unfair);
  for (const Position& wrong : std::vector<Position>{
           {}, {{3}, {0}}, {{0}, {-1}}, {{0}, {0, 1}}, {{0, 0}, {0, 1}}, {{0, 1}, {2, 2}}, {{0, 1, 2}, {0, 1, 2}}}) {
    CHECK(step(fisher_yates, biased, "3", wrong) == cards_in_deck);
  }
}

TEST_CASE("parity") {
  CHECK(step(sattolo + cut, biased, "5", Parity{}) == accepted);
  CHECK(step(sattolo + cut, biased, "4", Parity{}) == parity_uneven);
  CHECK(step(fisher_yates, biased, "1", Parity{}) == parity_uneven);
}

TEST_CASE("chain and branches") {
  CHECK(step(fisher_yates, uniform, "6", Chain{false}) == accepted);
  CHECK(step(fisher_yates, uniform, "6", Chain{true}) == chain_complete);
  CHECK(step("random-shuffle", uniform, "6", Chain{true}) == accepted);
  CHECK(step(naive + fisher_yates + cut, uniform, "6", Chain{false}) == accepted);
  CHECK(step(with_flags, uniform, "6", Branches{}) == accepted);
  CHECK(step(remembering + "if first == 0 { swap a[0], a[1] }", uniform, "6", Branches{}) == accepted);
  for (const std::string& program :
       {naive, sattolo, cut, "for pass = 1 to 6 { " + cut + " }",  // a cut fills every position evenly
        std::string("for i = n - 1 downto 2 { swap a[i], a[random(0, i)] }"),
        std::string("for i = n - 1 downto 1 { swap a[i], a[random(0, i + 1) % (i + 1)] }"),
        std::string("for i = n - 1 downto 1 { swap a[i], a[random(0, i)]; if i == 3 { swap a[0], a[n - 1] } }"),
        remembering + "swap a[n - 1], a[first]"}) {
    CAPTURE(program);
    REQUIRE_FALSE(counts_of(program, 6).uniform());
    CHECK(step(program, uniform, "6", Chain{false}) == chain_complete);
    CHECK(step(program, uniform, "6", Chain{true}) == chain_complete);
    CHECK(step(program, uniform, "6", Branches{}) == branches_merge);
  }
}

TEST_CASE("exhaustive") {
  CHECK(step(naive, uniform, "2", Exhaustive{}) == accepted);
  CHECK(step(naive, uniform, "3", Exhaustive{}) == outcome_matches);
  CHECK(step(cut, uniform, "3", Exhaustive{}) == outcome_matches);
  CHECK(step(fisher_yates, biased, "3", Exhaustive{}) == outcome_matches);
  CHECK(step(fisher_yates, uniform, "10", Exhaustive{}) == few_cards);
}

TEST_CASE("path") {
  const std::string overrun = "swap a[0], a[random(0, 1)]; swap a[0], a[random(0, n)]";
  CHECK(step(overrun, faulty, "3", kernel::Path{{1, 3}}) == accepted);
  CHECK(step(overrun, faulty, "3", kernel::Path{{1, 2}}) == path_faults);
  CHECK(step(overrun, faulty, "3", kernel::Path{{1}}) == path_faults);
  CHECK(step(overrun, faulty, "3", kernel::Path{{2, 3}}) == draw_possible);
  CHECK(step(overrun, faulty, "3", kernel::Path{{1, 3, 0}}) == draw_possible);
  CHECK(step(overrun, faulty, "3", kernel::Path{{INT64_MIN}}) == draw_possible);
  CHECK(step("repeat { } until random(0, 1) == 2", faulty, "3", kernel::Path{}) == accepted);
  CHECK(step("repeat { } until random(0, 1) == 1", faulty, "3", kernel::Path{{0}}) == path_faults);
}

}  // namespace
}  // namespace shuffleproof::testing
