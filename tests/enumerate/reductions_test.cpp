// Wherever a reduction gives a result, it is the one that exploring every state gives.
#include <fmt/core.h>

#include <string>
#include <vector>

#include "enumerate/engines/cycle_types.hpp"
#include "enumerate/engines/draws.hpp"
#include "enumerate/engines/key_sort_counts.hpp"
#include "enumerate/reductions/wide_keys.hpp"
#include "support/numbers.hpp"
#include "tests/enumerate/shuffles.hpp"

namespace shuffleproof::testing {
namespace {

struct Part {
  std::string text;
  bool is_fair = true;  // and of a kind that the reduction must take
};

// Each sets j, for a deck of 4 or 6 cards.
const std::vector<Part> picks{
    {"j = random(0, n - 1)"},
    {"j = n - random(1, n)"},
    {"j = (random(0, n - 1) + i) % n"},
    {"j = random(0, 10 * n - 1) % n"},
    {"j = 2 * random(0, n / 2 - 1) + random(0, 1)"},
    {"repeat { j = random(0, n + 2) } until j < n"},
    {"repeat { r = random(0, 2) } until r < 2; j = r + 2 * random(0, n / 2 - 1)"},
    {"j = random(0, n - 2)", false},
    {"j = random(0, n)", false},
    {"j = random(0, n) % n", false},
    {"j = (random(0, n - 1) + random(0, 1) * random(0, 1)) % n", false},
    {"j = random(0, n / 2) + random(0, n / 2 - 1)", false},
    {"j = random(0, n - 1 + (i == 2)) % n", false},
    {"j = random(0, n - 1); if i == n - 2 and j == 1 { j = 0 }", false},
    {"j = random(0, n); if j == n { if f[0] { j = 1 } else { j = random(0, n - 1) } }", false},
    {"if random(0, n - 1) == 0 { j = 0 } else { j = random(1, n - 1) }", false},
    {"j = random(0, n - 1); if j == 0 and random(0, 1) { j = last }", false},
};

struct Style {
  std::string is_taken;
  std::string take;
  std::string result;
  bool is_fair = true;
};

const std::string copy_back = "for i = 0 to n - 1 { a[i] = b[i] }";

const std::vector<Style> styles{
    {"s = f[j]", "f[j] = 1; b[i] = a[j]", copy_back},
    {"s = f[j]", "f[j] = 1; b[n - 1 - i] = a[j]", "return b"},
    {"s = f[j]", "f[j] = 1; b[j] = a[i]", copy_back},
    {"s = f[n - 1 - j]", "f[n - 1 - j] = j + 1; b[i] = a[j]", "return b[1..2]"},
    {"s = b[j] != 0", "b[j] = a[i]", copy_back},
    {"s = b[j] != 0", "b[j] = i + 1", "return b"},
    {"s = a[j] == 0", "b[i] = a[j]; a[j] = 0", "return b"},
    {"s = f[j]", "f[j] = 1; a[i] = j + 1", ""},
    {"s = 0; for t = 0 to i - 1 { if b[t] == a[j] { s = 1 } }", "b[i] = a[j]", "return b"},
    {"s = 0; for t = 0 to i - 1 { if b[t] == j + 1 { s = 1 } }", "b[i] = j + 1", "return b"},
    {"s = f[j]", "f[j] = 1; b[i] = j", "return b"},
    {"s = f[j]", "f[j] = 1; a[j] = i", ""},
    {"s = 0; for t = 0 to i - 1 { if b[t] == j { s = 1 } }", "b[i] = j", "return b[0..1]"},
    {"s = b[j] != 0", "b[j] = i", "return b", false},
    {"s = f[j]", "f[j] = 1; b[i] = j", "if not b[0] { swap b[0], b[1] }; return b", false},
    {"s = f[j]", "f[j] = 1; b[i] = j", "if b[0] < 1 { swap b[0], b[1] }; return b", false},
    {"s = 0; for t = 1 to i - 1 { if b[t] == j + 1 { s = 1 } }", "b[i] = j + 1", "return b", false},
    {"s = 0; for t = 0 to i - 1 { if b[t] == a[j] and (t != 1 or j != 2) { s = 1 } }", "b[i] = a[j]", "return b",
     false},
    {"s = 0; while f[j] { j = (j + 1) % n }", "f[j] = 1; b[i] = a[j]", copy_back, false},
    {"s = 0; while b[j] { j = (j + 1) % n }", "b[j] = a[i]", copy_back, false},
    {"s = f[j]; if s { j = (j + 1) % n; s = f[j] }", "f[j] = 1; b[i] = a[j]", copy_back, false},
    {"s = f[j] or (i == 1 and f[(j + 1) % n])", "f[j] = 1; b[i] = a[j]", copy_back, false},
    {"s = f[j] or (j == i and i < n - 2)", "f[j] = 1; b[i] = a[j]", copy_back, false},
    {"s = f[j]", "f[i] = 1; b[i] = a[j]", copy_back, false},
    {"s = f[j]", "f[j] = 1; b[i] = a[j]; if i == 2 { f[0] = 0 }", copy_back, false},
    {"s = f[j]", "f[j] = 1; b[i] = a[j]; if j == 1 and i > 0 { swap b[i], b[0] }", copy_back, false},
    {"s = f[j]; if s and j == 0 and i > 1 { swap b[0], b[1] }", "f[j] = 1; b[i] = a[j]", copy_back, false},
    {"s = f[j]", "f[j] = 1; b[i] = a[j]", "", false},
    {"s = f[j]", "f[j] = 1; b[i] = a[j]", "if b[0] == 1 { swap b[0], b[1] }; return b", false},
    {"s = f[j]", "f[j] = 1; b[i] = a[j]", "if j == 0 { swap b[0], b[n - 1] }; return b", false},
    {"s = f[j]", "f[j] = 1; b[j] = a[i]", "swap b[0], b[j]; return b", false},
    {"s = f[j]", "f[j] = 1; b[j] = a[i]", "if b[0] == a[0] { swap b[0], b[1] }; return b", false},
    {"s = f[j]", "f[j] = i + 1; b[i] = a[j]", "if f[0] == 2 { swap b[0], b[1] }; return b", false},
    {"s = f[j]", "f[j] = 1; swap a[i], a[j]", "", false},
};

std::string program_of(const Part& pick, const Style& style, bool draws_twice) {
  const std::string attempt = pick.text + "; " + style.is_taken;
  const std::string loop = draws_twice ? fmt::format("{0}; while s {{ {0} }}", attempt)
                                       : fmt::format("repeat {{ {} }} until not s", attempt);
  return fmt::format("array b; array f; last = 0\nfor i = 0 to n - 1 {{ {}; {}; last = j }}\n{}", loop, style.take,
                     style.result);
}

// Returns whether it was reduced.
bool check_reduction(const std::string& program, int cards) {
  CAPTURE(program);
  CAPTURE(cards);
  const std::unique_ptr<Shuffle> shuffle = shuffle_of(program);
  const std::optional<Graph> reduced = shuffle->reduced_graph(cards);
  if (!reduced) return false;
  const Graph whole = explore(*shuffle->machine(cards), cards, Effort::full, UINT64_MAX);
  REQUIRE_FALSE(whole.unfinished);
  REQUIRE_FALSE(find_fault(whole));
  const auto counts = [](const Graph& graph) { return listed(count_orders(graph, {.every_order = true}, {})); };
  CHECK(reduced->sample == whole.sample);
  CHECK(counts(*reduced) == counts(whole));
  CHECK(expected_draws(*reduced) == expected_draws(whole));
  CHECK(chance_of_at_most(*reduced, 13) == chance_of_at_most(whole, 13));
  return true;
}

TEST_CASE("redraws are reduced in every fair style, and never to another result") {
  for (const Part& pick : picks) {
    for (const Style& style : styles) {
      for (const bool draws_twice : {false, true}) {
        const std::string program = program_of(pick, style, draws_twice);
        CAPTURE(program);
        const bool is_reduced = check_reduction(program, 4);
        if (pick.is_fair && style.is_fair) CHECK(is_reduced);
        if (&pick == picks.data()) CHECK(check_reduction(program, 6) == style.is_fair);
      }
    }
  }
}

TEST_CASE("a real deck of flags takes n H(n) draws, and a lottery may stop early") {
  const Graph flags = graph_of(program_of(picks[0], styles[0], false), 54);
  CHECK(flags.reduction == Reduction::redraws);
  CHECK(decimal(expected_draws(flags), 7) == "247.0732");

  const std::string lottery =
      "array b; array f; for i = 0 to 2 { repeat { j = random(0, n - 1) } until not f[j]; f[j] = 1; b[i] = a[j] }\n"
      "return b[0..2]";
  CHECK(check_reduction(lottery, 6));
  CHECK(graph_of(lottery, 49).sample == 3);
}

// Returns whether the draws were postponed.
bool check_postponing(const std::string& program, int cards) {
  CAPTURE(program);
  const std::unique_ptr<Shuffle> shuffle = shuffle_of(program);
  const std::optional<Graph> reduced = shuffle->shortcut(cards);
  if (!reduced) return false;
  const Graph whole = shuffle->unreduced_graph(cards);
  REQUIRE_FALSE(whole.unfinished);
  REQUIRE_FALSE(find_fault(whole));
  const Counts found = count_orders(*reduced, {.every_order = true}, {});
  const Counts known = count_orders(whole, {.every_order = true}, {});
  CHECK(listed(found) == listed(known));
  CHECK(found.paths == known.paths);
  return reduced->reduction == Reduction::postponed_draws;
}

std::string by_table(const std::string& draw, const std::string& turn) {
  return fmt::format("array r; for i = 0 to n - 1 {{ r[i] = {} }}; for i = 0 to n - 1 {{ {} }}", draw, turn);
}

std::string by_two_draws(const std::string& index) {
  return "for i = n - 1 downto 1 { x = random(0, 6); y = random(1, 5); swap a[i], a[(" + index + ") % (i + 1)] }";
}

std::string by_digits(const std::string& draw, const std::string& turn = "r = r / (i + 1)") {
  return "f = 1; for i = 2 to n { f = f * i }; r = " + draw + "; for i = n - 1 downto 1 { swap a[i], a[r % (i + 1)]; " +
         turn + " }";
}

TEST_CASE("stored draws, joined draws and the digits of one draw give the counts of the program") {
  for (const std::string& program :
       {by_table("random(0, n - 1)", "swap a[i], a[r[i]]"), by_table("random(0, i)", "swap a[i], a[r[i]]"),
        by_table("2 * random(0, 5) + i", "t = a[r[i] % n]; a[r[i] % n] = a[i]; a[i] = t"),
        by_table("random(0, n - 1)", "if r[n - 1 - i] > 0 and i < n - 1 { move a[i] to r[n - 1 - i] }") +
            "; swap a[0], a[r[0]]",
        by_two_draws("5 * x + y"), by_two_draws("7 * y + x"), by_two_draws("90 - 10 * x - 2 * y"),
        by_digits("random(0, f - 1)"), by_digits("random(3, f + 17)"), by_digits("3 * random(0, 4 * f)")}) {
    CAPTURE(program);
    CHECK(check_postponing(program, 6));
  }
  // These use a draw twice, or fault. Whatever comes of them must be right.
  for (const std::string& program :
       {by_table("random(0, n - 1)", "swap a[r[0]], a[r[i]]"), by_table("random(0, n)", "swap a[i], a[r[i]]"),
        by_table("random(0, n - 1)", "swap a[i], a[r[i]]") + "; sort a by r",
        by_table("random(0, n - 1)", "swap a[i], a[r[i]]; r[(i + 1) % n] = r[i]"),
        by_table("random(0, n - 1)", "if r[i] > 2 { swap a[i], a[r[i]] } else { r[0] = r[i] }") + "; move a[0] to r[0]",
        by_two_draws("5 * x + y + x"), by_two_draws("5 * x + y + y * y"), by_two_draws("4 * x + y"),
        by_digits("random(0, f - 1)", "r = r / i"), by_digits("random(0, f)", "r = r / 2 + random(0, 1)")}) {
    check_postponing(program, 5);
  }
  CHECK_FALSE(check_postponing(by_two_draws("5 * x + y + x"), 5));
  CHECK_FALSE(check_postponing("for t = 1 to n { swap a[random(0, n - 1)], a[random(0, n - 1)] }", 5));
  CHECK(graph_of(by_table("random(0, i)", "swap a[i], a[r[i]]"), 52).nodes.size() < 100);
  CHECK(graph_of(by_digits("random(0, f - 1)"), 20).nodes.size() == 21);
}

TEST_CASE("a draw is never split into more parts than it has values") {
  const Counts counts = counts_of("swap a[0], a[random(0, 2) * 1000000 % 7]", 7);
  CHECK(counts.paths == 3);
  CHECK(counts.reached == 3);
}

TEST_CASE("a run of random swaps is counted by cycle types as the sweep counts it") {
  const std::string swap = "swap a[random(0, n - 1)], a[random(0, n - 1)]";
  const auto check = [](const std::string& turn, bool treats_positions_alike) {
    const Graph graph = graph_of("for t = 1 to random(30, 33) { " + turn + " }", 5);
    CAPTURE(turn);
    CHECK(count_by_cycle_type(flow_of(graph, Folding::single_arcs)).has_value() == treats_positions_alike);
    CHECK(listed(count_orders(graph, {.every_order = true}, {})) ==
          listed(count_orders(graph, {.method = Method::sweep, .every_order = true}, {})));
  };
  check(swap, true);
  check("i = random(0, n - 1); swap a[i], a[(i + random(1, n - 1)) % n]", true);
  check("swap a[random(0, n - 1)], a[random(1, n - 1)]", false);
  check("swap a[0], a[random(0, n - 1)]", false);
}

TEST_CASE("only riffles, and a sort by like and independent keys, are taken for a sort by keys") {
  const auto sort_of = [](const std::string& program) { return shuffle_of(program)->key_sort(4); };
  const auto keyed = [](const std::string& turn, const std::string& end = "") {
    return "array key; for i = 0 to n - 1 { " + turn + " }; sort a by key; " + end;
  };
  CHECK(sort_of(keyed("key[i] = random(1, n^3)")).value().values == 64);
  CHECK(sort_of(keyed("r = random(0, 4); key[n - 1 - i] = 7 - 2 * r")).value().values == 5);
  CHECK(sort_of("riffle a; for t = 1 to 2 { riffle a }").value().riffles == 3);
  for (const std::string& program :
       {keyed("key[i] = random(1, 9) + i"), keyed("key[i] = random(1, 9 + i)"), keyed("key[i] = random(1, 9) % 4"),
        keyed("key[i / 2] = random(1, 9)"), keyed("key[i] = random(1, 9); key[0] = key[i]"),
        keyed("key[i] = random(1, 9) * 0"), keyed("key[i] = random(1, 9); swap a[0], a[i]"),
        keyed("key[i] = random(1, 9)", "swap a[0], a[1]"), keyed("key[i] = random(1, 9)", "sort a by key"),
        keyed("key[i] = random(1, 9)", "riffle a"), keyed("key[i] = random(1, 9)", "return a[0..1]"),
        keyed("r = random(1, 9); key[i] = r; key[0] = r"), std::string("if random(0, 1) { riffle a }"),
        std::string("riffle a; if a[0] == 1 { riffle a }"), std::string("riffle a; move a[0] to 1")}) {
    CAPTURE(program);
    CHECK_FALSE(sort_of(program));
  }
}

Counts summary_of(const std::string& program, int cards, const mpz_class& k) {
  return count_key_sort(shuffle_of(program, {.parameters = {{"k", k}}})->key_sort(cards).value(), cards);
}

const std::string key_sort_program =
    "param k = 2; array key; for i = 0 to n - 1 { key[i] = random(1, k) }; sort a by key";

TEST_CASE("the closed form for riffles and keys gives the summary that a count does") {
  for (const std::string& program : {std::string("riffle"), key_sort_program}) {
    for (int cards = 2; cards <= 6; ++cards) {
      for (const int k : {2, 3, 4, 6}) {
        CAPTURE(program);
        CAPTURE(cards);
        CAPTURE(k);
        const Counts counted = counts_of(program, cards, {.parameters = {{"k", k}}});
        const Counts summary = summary_of(program, cards, k);
        CHECK(summary.total == counted.total);
        CHECK(summary.total_is_paths == counted.total_is_paths);
        CHECK(summary.paths == counted.paths);
        CHECK(summary.reached == counted.reached);
        CHECK(summary.likeliest == counted.likeliest);
        CHECK(summary.rarest == counted.rarest);
        CHECK(summary.total_variation == counted.total_variation);
      }
    }
  }
}

TEST_CASE("52 cards have the known distances from fair, after riffles and after a sort by keys") {
  std::string table;
  for (int k = 5; k <= 10; ++k) table += decimal(summary_of("riffle", 52, k).total_variation, k < 9 ? 3 : 2) + " ";
  CHECK(table == "0.924 0.614 0.334 0.167 0.085 0.043 ");
  const auto figures = [](const mpz_class& keys, int digits) {
    const Counts counts = summary_of(key_sort_program, 52, keys);
    return decimal(counts.total_variation, 6) + " " +
           decimal(fraction(counts.likeliest[0].count, counts.rarest.count), digits);
  };
  CHECK(figures(1000, 5) == "0.0439723 14.199");
  CHECK(figures(32768, 5) == "0.00134451 1.0843");
  CHECK(figures(52 * 52 * 52, 4) == "0.000313333 1.019");
  CHECK(figures(mpz_class(1) << 31, 10) == "2.05157e-8 1.000001235");
  CHECK(listed(counts_of(key_sort_program, 4, {.parameters = {{"k", 20}}})).starts_with("8855 7315 "));
  CHECK(summary_of(key_sort_program, 4, 64).likeliest[0].count == 766480);
  CHECK(summary_of(key_sort_program, 4, 64).rarest.count == 635376);
}

TEST_CASE("the bound on what ties do is exact for even keys, and wide keys give a fair graph") {
  const KeySort sort{.values = 64, .is_stable = true};
  const mpq_class ratio = fraction(766480, 635376);
  CHECK_FALSE(reduce_wide_keys(sort, 4, ratio - fraction(1, 1000000)));
  const Graph graph = reduce_wide_keys(sort, 4, ratio).value();
  CHECK(count_orders(graph, {}, {}).uniform());
  CHECK(expected_draws(graph) == 4);
  CHECK(graph.notes.assumptions.ties.value().ratio >= ratio);
  CHECK(graph.notes.assumptions.ties.value().chance >= 1 - fraction(63 * 62 * 61, 64 * 64 * 64));
  CHECK_FALSE(reduce_wide_keys({.values = 3}, 4, 1000));
}

}  // namespace
}  // namespace shuffleproof::testing
