// Wherever a reduction gives a result for C or C++, it is the one that exploring every state gives.
#include <fmt/core.h>

#include "enumerate/engines/key_sort_counts.hpp"
#include "support/numbers.hpp"
#include "tests/c/results.hpp"
#include "tests/enumerate/shuffles.hpp"

namespace shuffleproof::testing {
namespace {

struct Sample {
  std::string body;  // of shuffle(int *a, int n)
  bool fits = true;
};

std::string file_of(const std::string& body, const std::string& before = "") {
  return fmt::format("#include <stdlib.h>\n#include <string.h>\n{}\nvoid shuffle(int *a, int n) {{\n{}\n}}\n", before,
                     body);
}

std::unique_ptr<Shuffle> opened(const std::string& text, Language language = Language::c, std::uint64_t rand_max = 0) {
  ShuffleOptions options{.function = "shuffle"};
  if (rand_max != 0) options.rand_max = rand_max;
  return open_shuffle({"test", language, text, options});
}

Counts counts_by_exploring(Shuffle& shuffle, int cards) {
  const Graph whole = explore(*shuffle.machine(cards), cards, Effort::full, UINT64_MAX);
  REQUIRE_FALSE(whole.unfinished);
  REQUIRE_FALSE(find_fault(whole));
  return count_orders(whole, {.every_order = true}, {});
}

std::vector<mpq_class> chances_of(const Counts& counts) {
  std::vector<mpq_class> chances;
  for (std::uint64_t rank = 0; rank < counts.table.size(); ++rank)
    chances.push_back(fraction(counts.table.at(rank), counts.total));
  return chances;
}

// With RAND_MAX = 11, which keeps stored draws few enough to explore. Returns whether it was reduced.
bool check_reduction(const std::string& text, int cards, Language language = Language::c) {
  CAPTURE(text);
  const std::unique_ptr<Shuffle> shuffle = opened(text, language, 11);
  const std::optional<Graph> reduced = shuffle->shortcut(cards);
  if (reduced)
    CHECK(chances_of(count_orders(*reduced, {.every_order = true}, {})) ==
          chances_of(counts_by_exploring(*shuffle, cards)));
  return reduced.has_value();
}

TEST_CASE("the styles of beginners, at a real deck") {
  const std::string folder = "tests/c/styles/";
  const std::vector<Row> rows = rows_of(folder);
  for (const Row& row : rows) {
    const nlohmann::json result = result_of("check " + folder + row.file + " " + row.options);
    INFO(row.file, " ", row.options, "\n", result.dump());
    CHECK(contains(row.verdicts, result["verdict"].get<std::string>()));
  }
  CHECK(rows.size() >= 8);
  CHECK(mentions(result_of("check " + folder + "real_keys.cpp -n 52")["assumes"], "Ties between keys"));
}

TEST_CASE("drawing again in C, and its near misses") {
  const std::vector<Sample> picks{{"j = rand() % n;"},
                                  {"j = rand() % 2; j = 2 * j + rand() % 2;"},
                                  {"do j = rand() % 6; while (j >= n);"},
                                  {"j = rand() % 6 % n;", false}};
  // Each has the test, and then what is done with a free j.
  const std::vector<std::pair<std::string, Sample>> styles{
      {"used[j]", {"used[j] = 1; b[i] = a[j];"}},
      {"used[j]", {"used[j] = 1; b[j] = a[i];"}},
      {"has(b, i, a[j])", {"b[i] = a[j];"}},
      {"used[j] && used[j = (j + 1) % n]", {"used[j] = 1; b[i] = a[j];", false}},
      {"used[j]", {"used[j] = 1; b[i] = a[j]; if (i == 2 && j == 0) { b[2] = b[1]; b[1] = a[j]; }", false}}};
  const std::string has =
      "static int has(int *b, int n, int card) { while (n--) if (b[n] == card) return 1; return 0; }";
  for (const Sample& pick : picks) {
    for (const auto& [is_taken, take] : styles) {
      const std::string text =
          file_of(fmt::format("int b[n], j; char used[n]; memset(used, 0, n);\n"
                              "for (int i = 0; i < n; i++) {{ do {{ {} }} while ({}); {} }}\nmemcpy(a, b, sizeof b);",
                              pick.body, is_taken, take.body),
                  has);
      CAPTURE(text);
      CHECK(check_reduction(text, 4) == (pick.fits && take.fits));
    }
  }
}

TEST_CASE("a list of indices that is drawn one at a time, and its near misses") {
  const auto with_list = [](const std::string& is_taken, const std::string& use) {
    return file_of(
        fmt::format("int order[n], b[n], j; char used[n]; memset(used, 0, n);\n"
                    "for (int i = 0; i < n; i++) {{ do j = rand() % n; while ({}); used[j] = 1; order[i] = j; }}\n"
                    "for (int i = 0; i < n; i++) {}; memcpy(a, b, sizeof b);",
                    is_taken, use),
        "static int has(int *b, int n, int index) { while (n--) if (b[n] == index) return 1; return 0; }");
  };
  for (const char* is_taken : {"used[j]", "has(order, i, j)"}) {
    CHECK(check_reduction(with_list(is_taken, "b[i] = a[order[i]]"), 4));
    CHECK(check_reduction(with_list(is_taken, "b[n - 1 - i] = a[order[i]]"), 4));
    CHECK_FALSE(check_reduction(with_list(is_taken, "b[i] = a[order[0] == 1 ? i : order[i]]"), 4));
    CHECK_FALSE(check_reduction(with_list(is_taken, "b[i] = a[order[1] < order[2] ? i : order[i]]"), 4));
    CHECK_FALSE(check_reduction(with_list(is_taken, "b[i] = a[j == 2 ? i : order[i]]"), 4));
  }
  CHECK_FALSE(check_reduction(with_list("used[j] || (i == 0 && j == 1)", "b[i] = a[order[i]]"), 4));
}

TEST_CASE("one card that is looked for leaves the counts as they are when all are looked at") {
  const Scratch scratch;
  const auto counts = [&](const std::string& look, const std::string& move) {
    const std::string file = scratch.write("puzzle.c", fmt::format(R"(#include <stdlib.h>
void slide(int *a) {{
  {}
  for (int turn = 0; turn < 5; turn++) {{
    int gap = 0;
    while (a[gap] != 0) gap++;
    int next = (gap + 1 + rand() % 3) % 5;
    {}
  }}
}}
int main(void) {{ int a[] = {{3, 1, 0, 4, 2}}; slide(a); }})",
                                                                   look, move));
    const Finished counted = run({"count", file, "--function", "slide", "--format", "csv"});
    REQUIRE_MESSAGE(counted.status == 0, counted.err);
    return counted.out;
  };
  for (const char* move : {"a[gap] = a[next]; a[next] = 0;", "int t = a[gap]; a[gap] = a[next]; a[next] = t;"})
    CHECK(counts("", move) == counts("if (a[0] < a[1]) return;", move));
}

TEST_CASE("flags that are bits of a number, and their near misses") {
  const auto with_bits = [](const std::string& is_taken, const std::string& take) {
    return file_of(
        fmt::format("int b[n], j; unsigned long used = 0; char small[2] = {{0}};\n"
                    "for (int i = 0; i < n; i++) {{ do j = rand() % n; while ({}); {}; b[i] = a[j]; }}\n"
                    "memcpy(a, b, sizeof b);",
                    is_taken, take));
  };
  CHECK(check_reduction(with_bits("used & 1UL << j", "used |= 1UL << j"), 4));
  CHECK(check_reduction(with_bits("used >> j & 1", "used = used ^ 1UL << j"), 4));
  CHECK(check_reduction(with_bits("small[j / 3] >> j % 3 & 1", "small[j / 3] |= 1 << j % 3"), 4));
  CHECK_FALSE(check_reduction(with_bits("used & 1UL << j || (i == 1 && used & 2UL << j)", "used |= 1UL << j"), 4));
  CHECK_FALSE(check_reduction(with_bits("used >> j & (i == 1 ? 3 : 1)", "used |= 1UL << j"), 4));
  CHECK_FALSE(check_reduction(with_bits("used >> j & 1 || (used == 2 && j == 0)", "used |= 1UL << j"), 4));
  CHECK_FALSE(check_reduction(with_bits("used >> j & 1", "used |= 1UL << j; if (i == 2) used &= ~1UL"), 4));
}

TEST_CASE("a set of the values so far, and uses of it that are not modelled") {
  const auto with_set = [](const std::string& set, const std::string& turn) {
    return file_of(fmt::format("std::{} seen; int b[n], i = 0;\n"
                               "while ((int)seen.size() < n) {{ int j = rand() % n; {} }}\nmemcpy(a, b, sizeof b);",
                               set, turn),
                   "#include <" + set.substr(0, set.find('<')) + ">");
  };
  const auto is_reduced = [&](const std::string& set, const std::string& turn) {
    return check_reduction(with_set(set, turn), 4, Language::cpp);
  };
  const std::string by_find = "if (seen.find(j) == seen.end()) { seen.insert(j); b[i++] = a[j]; }";
  CHECK(is_reduced("set<int>", by_find));
  CHECK(is_reduced("unordered_set<int>", by_find));
  CHECK(is_reduced("set<int>", "if (seen.empty() || !seen.count(j)) { seen.insert(j); b[i++] = a[j]; }"));
  CHECK(is_reduced("set<long>", "if (seen.insert(j).second) b[j] = a[i++];"));
  CHECK_FALSE(is_reduced("set<int>", "if (seen.count(j) || (i == 1 && seen.count(j + 1))) continue;" + by_find));
  CHECK_FALSE(is_reduced("set<int>", "if (i == 1 && *seen.begin() == j + 1) continue;" + by_find));
  CHECK_FALSE(is_reduced("unordered_set<int>", "if (seen.count(j) && *seen.find(j) == 1) j = 0;" + by_find));
}

TEST_CASE("flags that a later call finds still set are not reduced") {
  const std::string loop =
      "int b[n], j; for (int i = 0; i < n; i++) { do j = rand() % n; while (used[j]); used[j] = 1; b[i] = a[j]; "
      "}\nmemcpy(a, b, sizeof b);";
  CHECK(opened(file_of("memset(used, 0, n);" + loop, "char used[60];"))->reduced_graph(12));
  CHECK_FALSE(opened(file_of(loop, "char used[60];"))->reduced_graph(12));
}

TEST_CASE("stored draws, joined draws and lists of indices give the chances of the program") {
  const std::string swap = "int t = a[i]; a[i] = a[j]; a[j] = t;";
  const auto by_joined = [&](const std::string& draws) {
    return "for (int i = n - 1; i > 0; i--) { int x = rand(), y = rand(), j = (" + draws + ") % (i + 1); " + swap +
           " }";
  };
  const std::string list =
      "int at[n], b[n]; for (int i = 0; i < n; i++) at[i] = i;\n"
      "for (int i = 0; i < n; i++) { int j = rand() % n, t = at[i]; at[i] = at[j]; at[j] = t; }\n";
  const std::string back = "\nmemcpy(a, b, sizeof b);";
  const std::vector<Sample> samples{
      {"int r[n]; for (int i = 0; i < n; i++) r[i] = rand() % 3;\nfor (int i = 0; i < n; i++) { int j = r[n - 1 - "
       "i] + i % 3; " +
       swap + " }"},
      {"int r[n]; for (int i = 0; i < n; i++) r[i] = rand() % 3;\nfor (int i = 0; i < n; i++) { int j = r[i % "
       "2]; " +
           swap + " }",
       false},
      {by_joined("x * 12 + y")},
      {by_joined("2 * x + 24 * y + 1")},
      {by_joined("x * 11 + y"), false},
      {by_joined("x * 12 + y + x"), false},
      {by_joined("x * 12 | y"), false},
      {list + "for (int i = 0; i < n; i++) b[i] = a[at[i]];" + back},
      {list + "for (int i = 0; i < n; i++) b[at[i]] = a[i];" + back, false},
      {list + "if (at[0] == 2) { at[0] = at[1]; at[1] = 2; }\nfor (int i = 0; i < n; i++) b[i] = a[at[i]];" + back,
       false},
      {list + "for (int i = 0; i < n; i++) { int j = at[i]; " + swap + " }", false}};
  for (const Sample& sample : samples) {
    CAPTURE(sample.body);
    CHECK(check_reduction(file_of(sample.body), 5) == sample.fits);
  }
}

TEST_CASE("only a sort by like and independent keys is taken for one") {
  const auto sorted = [](const std::string& key, const std::string& comparison,
                         const std::string& result = "p[i].card") {
    return file_of(fmt::format("struct P p[n];\nfor (int i = 0; i < n; i++) {{ p[i].card = a[i]; p[i].key = {}; }}\n"
                               "qsort(p, n, sizeof *p, compare);\nfor (int i = 0; i < n; i++) a[i] = {};",
                               key, result),
                   "struct P { int card, key; }; int calls;\nstatic int compare(const void *l, const void *r) { const "
                   "struct P *x = l, *y = r; return " +
                       comparison + "; }");
  };
  const std::string by_key = "x->key - y->key";
  for (const std::string& text :
       {sorted("rand() % 3", by_key), sorted("rand() % 4 + 1", "(x->key < y->key) - (x->key > y->key)")}) {
    CAPTURE(text);
    const std::unique_ptr<Shuffle> shuffle = opened(text);
    const KeySort sort = shuffle->key_sort(4).value();
    REQUIRE(can_count(sort, 4));
    const Counts summary = count_key_sort(sort, 4);
    const Counts counted = counts_by_exploring(*shuffle, 4);
    CHECK(summary.likeliest == counted.likeliest);
    CHECK(summary.rarest == counted.rarest);
    CHECK(summary.total_variation == counted.total_variation);
  }
  CHECK_FALSE(opened(sorted("rand() % 3", by_key, "p[n - 1 - i].card"))->key_sort(4).value().is_stable);
  CHECK(opened(sorted("rand()", by_key))->graph(52).reduction == Reduction::wide_keys);
  CHECK(opened(sorted("rand() % 1000000", by_key))->narrow_key_sort(52));
  for (const std::string& text :
       {sorted("rand() / 2 + i", by_key), sorted("i ? rand() : 0", by_key),
        sorted("i == 2 ? p[1].key : rand()", by_key), sorted("rand()", "x->key % 2 - y->key % 2"),
        sorted("rand()", "x->card - y->card"), sorted("rand()", "calls++ % 9 == 8 ? 1 : " + by_key),
        sorted("rand()", "x + 3 == y ? 1 : " + by_key), sorted("rand()", "(char)(" + by_key + ")"),
        sorted("mrand48()", by_key), sorted("rand()", by_key, "p[0].key % 2 ? p[i].card : a[i]")}) {
    CAPTURE(text);
    CHECK_FALSE(opened(text)->key_sort(5));
  }
}

TEST_CASE("a long loop is folded only if it surely ends, and nothing else uses its counter") {
  const auto folds = [](const std::string& head, const std::string& more = "", const std::string& after = "") {
    const std::string text = file_of(
        fmt::format("int k;\n{} {{ int i = rand() % n, j = rand() % n, t = a[i]; a[i] = a[j]; a[j] = t; {} }} {}", head,
                    more, after));
    const std::optional<Graph> folded = opened(text)->folded_graph(5);
    return folded && folded->loop_tests.size() == 1;
  };
  CHECK(folds("for (k = 0; k < 100000; k++)"));
  CHECK(folds("for (k = 100 * n; k >= 1; --k)", "if (i == j) continue;"));
  CHECK(folds("k = 1; while (k <= 1000)", "k += 1;"));
  CHECK(folds("k = 500; while (k--)"));
  CHECK(folds("k = 100 + rand() % 3; while (--k > 0)"));
  CHECK(folds("for (k = 0; 10 * n > k; k++)"));
  CHECK(folds("k = 0; do", "", "while (++k != 100);"));
  CHECK_FALSE(folds("k = 500; while (k++)"));
  CHECK_FALSE(folds("for (k = 0; k != 20 * n; k++)", "if (i == j) n = 1;"));
  CHECK_FALSE(folds("k = 100; while (k > 0)", "do k--; while (rand() % 2);"));
  CHECK_FALSE(folds("k = 100; while ((n = k--) > 0)"));
  CHECK_FALSE(folds("for (k = 0; k < 16; k++)"));
  CHECK_FALSE(folds("for (k = 0; k < 100; k++)", "if (i == j) k--;"));
  CHECK_FALSE(folds("for (k = 0; k < 100; k++)", "if (i == j) break;"));
  CHECK_FALSE(folds("for (k = 0; k < 100; k++)", "t = a[k];"));
  CHECK_FALSE(folds("for (k = 0; k < 100; k++)", "", "if (k == 100) a[0] = a[1];"));
  CHECK_FALSE(folds("k = 1; while (k <= 100)", "if (i == j) continue; k++;"));
}

}  // namespace
}  // namespace shuffleproof::testing
