// For each premise of each rule: a step that meets it, and one that breaks it and is refused for that reason.
#include <doctest/doctest.h>

#include "proofs/subject.hpp"
#include "support/errors.hpp"
#include "tests/proofs/programs.hpp"

namespace shuffleproof::testing {
namespace {

using namespace kernel;
using enum Outcome;
using enum Premise;
using Refusal = std::optional<Premise>;

constexpr Refusal accepted;
constexpr Factor n_less_1{true, -1};
constexpr Factor n_itself{true, 0};

Refusal refusal(Subject subject, const Proof& proof) {
  const auto result = check(std::move(subject), proof);
  if (const auto* rejection = std::get_if<Rejection>(&result)) return rejection->premise;
  return accepted;
}

Proof one_step(Outcome outcome, const SizeRange& sizes, const Rule& rule) {
  return {{{outcome, sizes}}, {{{outcome, sizes}, rule}}};
}

Refusal refusal(const std::string& program, const Proof& proof, const ShuffleOptions& options = {}) {
  Notes notes;
  return refusal(subject_of(*shuffle_of(program, options), Effort::full, notes), proof);
}

Refusal step(const std::string& program, Outcome outcome, const char* sizes, const Rule& rule,
             const ShuffleOptions& options = {}) {
  return refusal(program, one_step(outcome, parse_sizes(sizes), rule), options);
}

Refusal step(const char* divisor, const char* dividend, Outcome outcome, const char* sizes, const Rule& rule) {
  return refusal(subject_of(Sides{divisor, dividend}), one_step(outcome, parse_sizes(sizes), rule));
}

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
  CHECK(on_graph(graph, faulty, Path{{0}}) == path_faults);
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
  CHECK(step(overrun, faulty, "3", Path{{1, 3}}) == accepted);
  CHECK(step(overrun, faulty, "3", Path{{1, 2}}) == path_faults);
  CHECK(step(overrun, faulty, "3", Path{{1}}) == path_faults);
  CHECK(step(overrun, faulty, "3", Path{{2, 3}}) == draw_possible);
  CHECK(step(overrun, faulty, "3", Path{{1, 3, 0}}) == draw_possible);
  CHECK(step(overrun, faulty, "3", Path{{INT64_MIN}}) == draw_possible);
  CHECK(step("repeat { } until random(0, 1) == 2", faulty, "3", Path{}) == accepted);
  CHECK(step("repeat { } until random(0, 1) == 1", faulty, "3", Path{{0}}) == path_faults);
}

TEST_CASE("the rules on loops read only what they can vouch for") {
  const auto chain = [](const std::string& program, const char* sizes = "2..") {
    return step(program, uniform, sizes, LoopChain{});
  };
  const auto body = [&](const std::string& text) { return chain("j = 0; for i = n - 1 downto 1 { " + text + " }"); };
  CHECK(body("j = random(0, i); t = a[i]; a[i] = a[j]; a[j] = t") == accepted);
  CHECK(body("swap a[i], a[j]; j = random(0, i)") == loop_shape);  // the draw of the turn before
  CHECK(body("swap a[i], a[random(0, i)]; i = i - 1") == loop_shape);
  CHECK(body("swap a[i], a[random(0, i) % 20]") == loop_shape);
  CHECK(body("swap a[i], a[random(0, i * i)]") == loop_shape);
  CHECK(body("if n < 20 { swap a[i], a[random(0, i)] }") == loop_shape);
  CHECK(body("t = a[i]; a[i] = a[random(0, i)]; a[random(0, i)] = t") == loop_shape);
  CHECK(body("j = random(0, i); t = a[i]; a[j] = a[i]; a[j] = t") == loop_shape);
  CHECK(body("j = random(0, i); j = a[j]; a[j] = a[i]; a[i] = j") == loop_shape);
  CHECK(body("j = random(0, i); t = a[i]; a[i] = a[j]; a[j] = j") == loop_shape);
  CHECK(chain("array b; for i = n - 1 downto 1 { swap b[i], b[random(0, i)] }") == loop_shape);
  CHECK(chain("j = random(0, 1)\n" + fisher_yates) == loop_shape);
  CHECK(chain(remembering + "swap a[0], a[first]") == loop_shape);
  CHECK(chain("for i = n - 1 downto 1 { j = random(0, i); swap a[i], a[j] }; for k = 1 to 1 { swap a[0], a[j] }") ==
        loop_shape);
  CHECK(chain("for pass = 1 to 0 { " + fisher_yates + " }") == bounds_form_chain);
  CHECK(chain("for pass = 1 to 20 - n { " + fisher_yates + " }") == bounds_form_chain);
  CHECK(chain("m = n - 1; for pass = 1 to 2 { for i = m downto 1 { swap a[i], a[random(0, i)] }; m = m + 1 }") ==
        loop_shape);
  CHECK(chain("i = n - 1; while i > 0 { swap a[i], a[random(0, i)]; i = i - 2 }") == loop_shape);
  CHECK(chain("i = n - 1; while i > 0 { swap a[i], a[random(0, i)] }") == loop_shape);
  CHECK(chain("i = n - 1; m = 0; while i > m { swap a[i], a[random(0, i)]; i = i - 1; m = m + 1 }") == loop_shape);
  CHECK(step(fisher_yates, uniform, "2..", LoopChain{}, {.rand_max = 32767}) == loop_shape);

  CHECK(chain(fisher_yates, "1..") == range_not_empty);
  CHECK(body("swap a[i], a[random(2, i)]") == range_not_empty);
  CHECK(body("swap a[i], a[random(0, i + 1)]") == index_in_deck);
  CHECK(body("swap a[i], a[random(-1, i)]") == index_in_deck);
  CHECK(body("move a[random(0, i)] to i + 1") == index_in_deck);
  CHECK(chain("origin 1\n" + fisher_yates) == index_in_deck);
  const std::string from_20 = fisher_yates + "for i = 1 to 1 { j = random(n, 19) }";
  CHECK(chain(from_20, "2..19") == accepted);
  CHECK(chain(from_20, "2..20") == range_not_empty);
  CHECK(chain(from_20) == range_not_empty);
}

TEST_CASE("loop-chain") {
  CHECK(step(fisher_yates, uniform, "2..", LoopChain{false}) == accepted);
  CHECK(step("for i = 1 to n - 1 { move a[i] to random(0, i) }", uniform, "2..", LoopChain{true}) == accepted);
  for (const char* program :
       {"naive", "sattolo", "for i = n - 1 downto 2 { swap a[i], a[random(0, i)] }",
        "for i = n - 2 downto 1 { swap a[i], a[random(0, i)] }", "for i = 1 to n - 2 { swap a[i], a[random(0, i)] }",
        "for i = 2 to n - 1 { swap a[i], a[random(0, i)] }", "for i = n - 1 downto 1 { swap a[0], a[random(0, i)] }",
        "for i = n - 1 downto 1 { swap a[i], a[random(n - 1 - i, n - 1)] }",
        "for i = n - 1 downto 1 { swap a[i], a[0 * random(0, i)] }",
        "for i = n - 1 downto 1 { j = random(0, i); swap a[j], a[j] }",
        "for i = n - 1 downto 1 { swap a[i], a[random(0, random(0, i))] }",
        "for i = n - 1 downto 1 { j = random(0, i); swap a[i], a[j]; swap a[i], a[j] }",
        "for i = n - 1 downto 1 { move a[i] to random(0, i) }", "for i = 1 to n - 1 { move a[random(0, i)] to i }"}) {
    CAPTURE(program);
    REQUIRE_FALSE(counts_of(program, 4).uniform());
    CHECK(step(program, uniform, "4..", LoopChain{false}) == bounds_form_chain);
    CHECK(step(program, uniform, "4..", LoopChain{true}) == bounds_form_chain);
  }
  const std::string from = "param low = 1; for i = n - 1 downto low { swap a[i], a[random(0, i)] }";
  CHECK(step(from, uniform, "3..", LoopChain{}) == accepted);
  CHECK(step(from, uniform, "3..", LoopChain{}, {.parameters = {{"low", 2}}}) == bounds_form_chain);
}

TEST_CASE("loop-coprime") {
  CHECK(step(naive, biased, "3..", LoopCoprime{n_less_1}) == accepted);
  CHECK(step(naive, biased, "2..", LoopCoprime{n_less_1}) == factor_of_factorial);
  CHECK(step(naive, biased, "3..", LoopCoprime{{true, 1}}) == factor_of_factorial);
  CHECK(step(naive, biased, "3..", LoopCoprime{n_itself}) == coprime_to_polynomial);
  CHECK(step(naive, biased, "3..", LoopCoprime{{false, 2}}) == coprime_to_polynomial);
  CHECK(step(naive + fisher_yates, biased, "3..", LoopCoprime{n_less_1}) == paths_equally_likely);
  const std::string coins = "for i = 1 to n - 1 { swap a[i], a[i - random(0, 1)] }";
  CHECK(step(coins, biased, "3..", LoopCoprime{{false, 3}}) == accepted);
  CHECK(step(coins, biased, "2..", LoopCoprime{{false, 3}}) == factor_of_factorial);
  CHECK(step(coins, biased, "2..", LoopCoprime{{false, 2}}) == coprime_to_constant);
}

TEST_CASE("loop-few-paths") {
  CHECK(step(sattolo, biased, "2..", LoopFewPaths{}) == accepted);
  CHECK(step("for i = n - 1 downto 2 { swap a[i], a[random(0, i)] }", biased, "3..", LoopFewPaths{}) == accepted);
  for (const std::string& program :
       {fisher_yates, sattolo + sattolo, "for pass = 1 to 2 { " + sattolo + " }", std::string("short-range"),
        std::string("for i = n downto 2 { j = random(0, i) }"),
        std::string("for i = n - 1 downto 1 { swap a[random(0, i - 1)], a[random(0, i)] }")}) {
    CHECK(step(program, biased, "3..", LoopFewPaths{}) == paths_too_few);
  }
}

TEST_CASE("exponents") {
  CHECK(step("n!", "n^n", does_not_divide, "3..300", Exponents{}) == accepted);
  CHECK(step("n!", "n^n", divides, "0..2", Exponents{}) == accepted);
  CHECK(step("n!", "n^n", divides, "1..3", Exponents{}) == outcome_matches);
  CHECK(step("n!", "n^n", does_not_divide, "2..3", Exponents{}) == outcome_matches);
  CHECK(step("n!", "n^n", uniform, "1", Exponents{}) == outcome_matches);
  CHECK(step("n!", "n^n", does_not_divide, "3..", Exponents{}) == sizes_valid);
  for (const char* side : {"1/(n-3)", "1%(n-3)", "(2-n)!", "2^(2-n)", "0*(2-n)!"}) {
    CHECK(step("1", side, divides, "1..3", Exponents{}) == value_defined);
  }
}

TEST_CASE("coprime") {
  const auto coprime = [](const char* dividend, Factor factor, const char* sizes = "3..") {
    return step("n!", dividend, does_not_divide, sizes, Coprime{factor});
  };
  for (const char* dividend : {"n^n", "n^(2n)", "-n^(n!)", "n^(2^n-1)", "n^(n*(n-1)/2)", "n^2*(2n-1)^(n-3)"})
    CHECK(coprime(dividend, n_less_1) == accepted);
  CHECK(coprime("n^n", n_less_1, "2..") == factor_of_factorial);
  CHECK(coprime("n^n", {true, 1}) == factor_of_factorial);
  CHECK(coprime("2^1000", {false, 5}) == factor_of_factorial);
  CHECK(coprime("n^n", n_itself) == coprime_to_polynomial);
  CHECK(coprime("n^n*(n+1)", n_less_1) == coprime_to_polynomial);
  CHECK(coprime("6^n", {false, 3}) == coprime_to_constant);
  CHECK(coprime("0^n", {false, 3}) == coprime_to_constant);
  CHECK(coprime("n^n*n!", n_less_1) == claim_shape);
  CHECK(coprime("n^n-1", n_less_1) == claim_shape);
  for (const char* dividend : {"n^(20-n)", "n^(n-4)", "n^(1/(n-3))", "n^(2^n-100)", "n^(2^n-n!)", "n^((n-4)!)"})
    CHECK(coprime(dividend, n_less_1) == exponent_not_negative);
  for (const char* divisor : {"n", "(n-2)!", "3!"})
    CHECK(step(divisor, "n^n", does_not_divide, "3..", Coprime{n_less_1}) == claim_shape);
}

TEST_CASE("periodic") {
  CHECK(step("6", "n^3-n", divides, "1..", Periodic{}) == accepted);
  CHECK(step("6", "n^2-1", divides, "1..", Periodic{}) == outcome_matches);
  CHECK(step("6", "n", does_not_divide, "1..", Periodic{}) == outcome_matches);  // fails only at the period's end
  CHECK(step("n", "6", divides, "1..", Periodic{}) == claim_shape);
  CHECK(step("2", "n/3", divides, "1..", Periodic{}) == claim_shape);
  CHECK(step("2", "2^n", does_not_divide, "0..", Periodic{}) == claim_shape);
  CHECK(step("0", "n", does_not_divide, "1..", Periodic{}) == whole_period);
  CHECK(step("10^30", "n", does_not_divide, "1..", Periodic{}) == whole_period);
}

}  // namespace
}  // namespace shuffleproof::testing
