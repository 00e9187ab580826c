// Remedies fit the loop that they are given for, and verdicts heed the values of cards.
#include <doctest/doctest.h>

#include "proofs/swap_loop.hpp"
#include "tests/proofs/programs.hpp"
#include "tests/support/generated.hpp"
#include "tests/support/process.hpp"

namespace shuffleproof::testing {
namespace {

std::string loop(const std::string& turns, const std::string& range) {
  return "for i = " + turns + " { swap a[i], a[random(" + range + ")] }";
}

TEST_CASE("a verdict heeds what a program does with the values of its cards") {
  const std::string santa = load_source("tests/proofs/cases/santa.shuffle", {}).text;
  const std::string ace_away = load_source("tests/proofs/cases/ace_away.shuffle", {}).text;
  CHECK(verdict_of(santa, "4") == "biased 4");
  CHECK(listed(counts_of(santa, 3)) == "0 0 0 1 1 0 of 2");
  CHECK(verdict_of(ace_away, "3") == "biased 3");
  CHECK(verdict_of(ace_away, "52") == "biased 52");
  // Each is Fisher-Yates by the bounds of its loop, but for what it reads from the deck.
  for (const std::string& program :
       {fisher_yates + "array key; for i = 0 to n - 1 { key[i] = a[i] }; sort a by key",
        fisher_yates + "array b; sort b by a; swap a[0], a[a[0] - 1]",
        std::string(
            "for i = n - 1 downto 1 { t = a[i]; j = random(0, i); a[i] = a[j]; a[j] = t; swap a[0], a[t - 1] }"),
        fisher_yates + "for k = 1 to a[0] ^ 1 { swap a[0], a[1] }"}) {
    CAPTURE(program);
    CHECK(verdict_of(program, "4") == "biased 4");
  }
}

TEST_CASE("a remedy fits the loop's direction, origin and size") {
  struct Slip {
    std::string program;
    std::string mended;
    std::string sizes;
  };
  for (const Slip& slip : {Slip{loop("0 to n - 1", "0, n - 1"), loop("0 to n - 1", "i, n - 1")},
                           {loop("n - 1 downto 1", "0, n - 1"), loop("n - 1 downto 1", "0, i")},
                           {loop("0 to n - 2", "i + 1, n - 1"), loop("0 to n - 2", "i, n - 1")},
                           {loop("0 to n - 2", "0, i"), loop("0 to n - 1", "0, i")},
                           {loop("0 to n - 1", "i, n"), loop("0 to n - 1", "i, n - 1")},
                           {loop("0 to 51", "0, 51"), loop("0 to 51", "i, 51"), "52"},
                           {"origin 1\n" + loop("n downto 2", "1, i - 1"), "origin 1\n" + loop("n downto 2", "1, i")},
                           {loop("1 to n", "1, n"), "origin 1\n" + loop("1 to n", "i, n")},
                           {"MIX(A)\n1 for k ← 1 to n\n2   swap A[k] with A[RANDOM(1, n)] ▷ any",
                            "MIX(A)\n1 for k ← 1 to n\n2   swap A[k] with A[RANDOM(k, n)] ▷ any"},
                           {"m = n; while m > 1 { m = m - 1; swap a[m], a[random(0, m - 1)] }",
                            "m = n; while m > 1 { m = m - 1; swap a[m], a[random(0, m)] }"}}) {
    CAPTURE(slip.program);
    CHECK(checked(slip.program, slip.sizes).mended == slip.mended);
  }
  CHECK(checked("sattolo").remedy ==
        "In line 8, change `j = random(0, i - 1)` to `j = random(0, i)`. It is then uniform for every n.");
  CHECK(contains(checked("rejection-off-by-one", "4").remedy, "to `until r < rand_max - rand_max % m`"));
  CHECK(checked("cut").remedy.empty());
}

TEST_CASE("a program is told of the other origin, and that it changes nothing") {
  CHECK(contains(checked(loop("1 to n", "1, n")).mistake, "`origin 1` at its top, it has no fault"));
  CHECK(
      contains(checked("MIX(A)\n" + loop("0 to n - 1", "i, n - 1")).mistake, "`origin 0` at its top, it has no fault"));
  CHECK(contains(checked("MIX(A)\n" + loop("1 to n", "i, n")).assumes.front(), "Positions count from 1"));
  const CheckResult copy = checked("array b; for i = 0 to n - 1 { j = random(0, i); b[i] = b[j]; b[j] = a[i] }");
  CHECK(contains(copy.mistake, "never shuffles its result"));
  CHECK(copy.mended.ends_with("}\nreturn b\n"));
}

TEST_CASE("every mended program is uniform by a count of its orders") {
  CHECK(holds_for_generated({.programs = 40, .faults = true}, [](const std::string& program, int cards) {
    const std::string mended = checked(program, std::to_string(cards)).mended;
    return mended.empty() || counts_of(mended, cards).uniform();
  }));
}

TEST_CASE("the remedy for real code is read from the graph, and only where it is safe") {
  const auto remedy = [](const std::string& program, bool is_fixed_size = false) {
    return range_remedy(graph_of(program, 6), is_fixed_size).value_or("none");
  };
  CHECK(contains(remedy(naive), "those after it: 0..n-1 for position 0, 1..n-1 for position 1, and so on."));
  CHECK(contains(remedy(loop("1 to n - 1", "0, n - 1")), "those before it: 0..1 for position 1, 0..2 for position 2"));
  CHECK(contains(remedy("origin 1\n" + loop("n downto 1", "1, n")), "1..n for position n, 1..n-1 for position n-1"));
  CHECK(contains(remedy(loop("5 downto 0", "0, 5"), true), "0..5 for position 5, 0..4 for position 4"));
  CHECK(contains(remedy(sattolo), "skip the swap"));
  for (const std::string& other :
       {loop("0 to n - 3", "0, n - 1"), loop("1 to n - 2", "0, n - 1"), naive + naive, naive + "swap a[0], a[1]", cut,
        std::string("for i = 0 to n - 1 { j = random(0, n - 1); if j < i { swap a[i], a[j] } }")}) {
    CAPTURE(other);
    CHECK(remedy(other) == "none");
  }
}

}  // namespace
}  // namespace shuffleproof::testing
