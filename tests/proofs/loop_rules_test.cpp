// For each premise of the rules on loops: a step that meets it, and one that breaks it and is refused for that reason.
#include <doctest/doctest.h>

#include "tests/proofs/steps.hpp"

namespace shuffleproof::testing {
namespace {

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

TEST_CASE("keys, and a sort by them") {
  const auto coprime = [](const std::string& body, const std::string& after = "sort a by key") {
    return step("array key; for i = 0 to n - 1 { " + body + " }; " + after, biased, "3..", LoopCoprime{n_less_1});
  };
  CHECK(coprime("key[i] = random(1, n^3)") == accepted);
  CHECK(coprime("key[i] = random(1, n^3 + 1)") == coprime_to_polynomial);
  CHECK(coprime("key[i] = random(n^2, 99)") == range_not_empty);
  CHECK(coprime("key[i + 1] = random(1, n)") == index_in_deck);
  CHECK(coprime("key[i] = random(1, i * n + 1)") == loop_shape);
  CHECK(coprime("key[i] = random(1, n * n / 2)") == loop_shape);
  CHECK(coprime("key[i] = a[i]") == loop_shape);
  CHECK(coprime("a[i] = random(1, n)") == loop_shape);
  CHECK(coprime("key[i] = random(1, n)", "sort key by a") == loop_shape);
  const std::string keyed = "array key; for i = n - 1 downto 1 { j = random(0, i); swap a[i], a[j]; key[i] = j - 1 }";
  CHECK(step(keyed + "; sort a by key", uniform, "2..", LoopChain{}) == bounds_form_chain);
  CHECK(step("array key; for i = n - 1 downto 1 { swap a[i], a[random(0, i - 1)]; key[i] = random(1, n^2) }; sort a by "
             "key",
             biased, "3..", LoopFewPaths{}) == paths_too_few);
}

}  // namespace
}  // namespace shuffleproof::testing
