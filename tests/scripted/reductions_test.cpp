// Wherever a reduction gives a result for Python, Java or JavaScript, it is the one that exploring every state gives.
#include <fmt/core.h>

#include "enumerate/engines/key_sort_counts.hpp"
#include "enumerate/graph/faults.hpp"
#include "support/numbers.hpp"
#include "tests/c/results.hpp"
#include "tests/enumerate/shuffles.hpp"

namespace shuffleproof::testing {
namespace {

// The body of mix(a), which has n cards. In it `pick(k)` draws below k.
struct Style {
  Language language;
  std::string body;
};

std::unique_ptr<Shuffle> shuffle_in(const Style& style) {
  std::string text;
  if (style.language == Language::python) {
    text = "import random\npick = random.randrange\ndef mix(a):\n n = len(a)\n ";
    for (const char letter : style.body) text += letter == '\n' ? "\n " : std::string(1, letter);
  } else if (style.language == Language::java) {
    text =
        "class A { static int pick(int k) { return new Random().nextInt(k); }\n"
        "static int[] mix(int[] a) { int n = a.length; int[] b = new int[n];\n" +
        style.body + " } }";
  } else {
    text = "const pick = (k) => Math.floor(Math.random() * k);\nfunction mix(a) { const n = a.length;\n" + style.body +
           " }";
  }
  return open_shuffle({.name = "test",
                       .language = style.language,
                       .text = text,
                       .call = CallRecord{.function = style.language == Language::java ? "A.mix" : "mix",
                                          .line = style.language == Language::python ? 3 : 2,
                                          .source = "a",
                                          .deck = "return"}});
}

std::vector<mpq_class> chances_in(const Graph& graph) {
  const Counts counts = count_orders(graph, {.every_order = true}, {});
  std::vector<mpq_class> chances;
  for (std::uint64_t rank = 0; rank < counts.table.size(); ++rank)
    chances.push_back(fraction(counts.table.at(rank), counts.total));
  return chances;
}

std::vector<mpq_class> explored_chances(Shuffle& shuffle, int cards) {
  const Graph whole = explore(*shuffle.machine(cards), cards, Effort::full, UINT64_MAX);
  REQUIRE_FALSE(whole.unfinished);
  REQUIRE_FALSE(find_fault(whole));
  return chances_in(whole);
}

bool is_reduced_rightly(const Style& style, int cards = 4) {
  CAPTURE(style.body);
  const std::unique_ptr<Shuffle> shuffle = shuffle_in(style);
  const std::optional<Graph> reduced = shuffle->shortcut(cards, Effort::full);
  if (reduced) CHECK(chances_in(*reduced) == explored_chances(*shuffle, cards));
  return reduced.has_value();
}

constexpr Language python = Language::python;
constexpr Language java = Language::java;
constexpr Language javascript = Language::javascript;

// DRAW stands for the draw of a card or a place.
const Style redrawing[] = {
    {python,
     "u, b = [False] * n, []\nwhile len(b) < n:\n r = DRAW\n if not u[r]: u[r] = True; b.append(a[r])\nreturn b"},
    {python, "b = [None] * n\nfor c in a:\n r = DRAW\n while b[r] is not None: r = DRAW\n b[r] = c\nreturn b"},
    {python, "b = []\nwhile len(b) < n:\n c = a[DRAW]\n if c not in b: b.append(c)\nreturn b"},
    {python, "p = []\nwhile len(p) < n:\n r = DRAW\n if r not in p: p.append(r)\nreturn [a[i] for i in p]"},
    {python, "p = []\nwhile len(p) < n:\n r = DRAW + 1\n if r not in p: p.append(r)\nreturn [a[i - 1] for i in p]"},
    {python,
     "s, b, t = set(), [], 0\nwhile len(s) < n:\n r = DRAW\n t += 1\n if r not in s: s.add(r); b.append(a[r])\nreturn "
     "b"},
    {python,
     "u, b = {i: 0 for i in range(n)}, []\nwhile len(b) < n:\n r = DRAW\n if u[r] == 0: u[r] = 1; "
     "b.append(a[r])\nreturn b"},
    {python,
     "u, b = [[0, 0], [0, 0]], []\nwhile len(b) < n:\n s, r = pick(2), DRAW % 2\n if not u[s][r]: u[s][r] = 1; "
     "b.append(a[2 * s + r])\nreturn b"},
    {javascript,
     "const u = [], b = []; while (b.length < n) { const r = DRAW; if (!u[r]) u[r] = true, b.push(a[r]); } return b;"},
    {javascript,
     "const u = {}, b = []; while (b.length < n) { const r = DRAW; if (!(r in u)) u[r] = true, b.push(a[r]); } return "
     "b;"},
    {javascript,
     "const b = []; for (const c of a) { let r; do r = DRAW; while (b[r] !== undefined); b[r] = c; } return b;"},
    {javascript,
     "const p = [], b = []; while (b.length < n) { const r = DRAW; if (p.indexOf(r) === -1) p.push(r), b.push(a[r]); } "
     "return b;"},
    {javascript, "const s = new Set(); while (s.size < n) s.add(DRAW); return [...s].map((i) => a[i]);"},
    {java,
     "boolean[] u = new boolean[n]; for (int i = 0; i < n; i++) { int r; do r = DRAW; while (u[r]); u[r] = true; b[i] "
     "= a[r]; } return b;"},
    {java,
     "Set<Integer> s = new HashSet<>(); for (int i = 0; i < n;) { int r = DRAW; if (s.add(r)) b[i++] = a[r]; } return "
     "b;"},
    {java,
     "for (int i = 0; i < n; i++) { b[i] = a[DRAW]; for (int j = 0; j < i; j++) if (b[j] == b[i]) { i--; break; } } "
     "return b;"},
    {java,
     "int[] p = new int[n]; for (int i = 0; i < n;) { int r = DRAW, j = 0; while (j < i && p[j] != r) j++; if (j == i) "
     "p[i++] = r; } "
     "for (int i = 0; i < n; i++) b[i] = a[p[i]]; return b;"},
};

Style with_draw(Style style, const std::string& draw) {
  for (std::size_t at = 0; (at = style.body.find("DRAW")) != std::string::npos;) style.body.replace(at, 4, draw);
  return style;
}

TEST_CASE("drawing again is reduced, and is not if the draw is uneven or one short") {
  for (const Style& style : redrawing) {
    CAPTURE(style.body);
    CHECK(is_reduced_rightly(with_draw(style, "pick(n)")));
    CHECK_FALSE(is_reduced_rightly(with_draw(style, "(pick(n + 1) % n)")));
    CHECK_FALSE(is_reduced_rightly(with_draw(style, "pick(n - 1)")));
  }
}

TEST_CASE("a try that depends on more than whether its own item is free is not reduced") {
  const Style misses[] = {
      {python,
       "u, b = [0] * n, []\nfor i in range(n):\n r = pick(n)\n while u[r]: r = (r + 1) % n\n u[r] = 1; "
       "b.append(a[r])\nreturn b"},
      {python,
       "p = []\nwhile len(p) < n:\n r = pick(n)\n if r in p: r = (r + 1) % n\n if r not in p: p.append(r)\nreturn "
       "[a[i] for i in p]"},
      {python, "p = []\nwhile len(p) < n:\n r = pick(n)\n if r not in p: p.insert(r, r)\nreturn [a[i] for i in p]"},
      {python,
       "p = []\nwhile len(p) < n:\n r = pick(n)\n if r not in p: p.append(r)\nif p[0] == 2: p.reverse()\nreturn [a[i] "
       "for i in p]"},
      {python,
       "p = []\nwhile len(p) < n:\n r = pick(n)\n if r not in p: p.append(r)\n elif r == 1 and p.index(r) == 1: p[0], "
       "p[1] = p[1], p[0]\nreturn [a[i] for i in p]"},
      {javascript,
       "const u = [], b = []; while (b.length < n) { const r = pick(n); if (!u[r]) u[r] = true, r + 1 < u.length ? "
       "b.push(a[r]) : b.unshift(a[r]); } return b;"},
      {javascript,
       "const u = {}; let k = 0; while (k < n) { const r = pick(n); if (!u[r]) u[r] = a[r], k++; } return "
       "Object.values(u);"},
  };
  for (const Style& style : misses) CHECK_FALSE(is_reduced_rightly(style));
}

TEST_CASE("lists of indices, and stored draws") {
  const Style fitting[] = {
      {python, "p = list(range(n))\nreturn [a[p.pop(pick(len(p)))] for _ in a]"},
      {python, "p, b = list(range(n)), []\nwhile p:\n k = random.choice(p)\n p.remove(k)\n b.append(a[k])\nreturn b"},
      {python,
       "p = list(range(1, n + 1))\nfor i in range(n):\n j = pick(n)\n p[i], p[j] = p[j], p[i]\nreturn [a[i - 1] for i "
       "in p]"},
      {python, "t = [pick(n) for c in a]\nfor i, j in enumerate(t): a[i], a[j] = a[j], a[i]\nreturn a"},
      {java,
       "List<Integer> p = new ArrayList<>(); for (int i = 0; i < n; i++) p.add(i); "
       "for (int i = 0; i < n; i++) b[i] = a[p.remove(pick(p.size()))]; return b;"},
  };
  for (const Style& style : fitting) CHECK(is_reduced_rightly(style));
  const std::string shuffled = "p = list(range(n))\nrandom.shuffle(p)\n";
  for (const char* rest :
       {"if p[0] == 0: p.reverse()\n", "if not p[0]: p.reverse()\n", "p.sort()\n", "a[0], a[p[0]] = a[p[0]], a[0]\n"}) {
    CHECK_FALSE(is_reduced_rightly({python, shuffled + rest + "return [a[i] for i in p]"}));
  }
}

TEST_CASE("a sort by keys has the chances of its summary") {
  const Style sorts[] = {
      {python, "return sorted(a, key=lambda c: pick(3))"},
      {python, "return sorted(a, key=lambda c: pick(6) % 3 + 5, reverse=True)"},
      {python, "return [c for k, c in sorted((pick(3), c) for c in a)]"},
      {python, "k = [pick(3) for c in a]\nreturn [a[i] for i in sorted(range(n), key=lambda i: k[i])]"},
      {javascript, "return a.map((c, i) => ({ c, i, k: pick(3) })).sort((x, y) => y.k - x.k).map((x) => x.c);"},
      {java,
       "int[][] p = new int[n][]; for (int i = 0; i < n; i++) p[i] = new int[] {pick(3), a[i]}; "
       "Arrays.sort(p, Comparator.comparingInt(x -> x[0])); for (int i = 0; i < n; i++) b[i] = p[i][1]; return b;"},
  };
  const std::vector<mpq_class> three_keys = explored_chances(*shuffle_in(sorts[0]), 4);
  CHECK(three_keys[0] == mpq_class(5, 27));
  for (const Style& style : sorts) {
    CAPTURE(style.body);
    const std::unique_ptr<Shuffle> shuffle = shuffle_in(style);
    const KeySort sort = shuffle->key_sort(4).value_or(KeySort{});
    CHECK((sort.values == 3 && sort.most_alike == 1 && sort.is_stable));
    CHECK(explored_chances(*shuffle, 4) == three_keys);
  }
}

TEST_CASE("what only looks like a sort by keys is not taken for one") {
  const std::string pairs = "const p = a.map((c, i) => ({ c, i, k: Math.random() }));\n";
  const Style misses[] = {
      {python, "return sorted(a, key=lambda c: pick(9) + pick(9))"},
      {python, "k = [pick(9 + i) for i in range(n)]\nreturn [a[i] for i in sorted(range(n), key=lambda i: k[i])]"},
      {python, "k = [pick(9) for c in a]\nreturn [a[i] for i in sorted(range(n), key=lambda i: k[i // 2])]"},
      {python, "b = sorted(a, key=lambda c: random.random())\nreturn a"},
      {python, "b = sorted(a, key=lambda c: random.random())\nreturn b if b[0] != a[0] else b[::-1]"},
      {javascript, pairs + "p.toSorted((x, y) => x.k - y.k); return p.map((x) => x.c);"},
      {javascript, pairs + "return p.sort((x, y) => (x.i == 2 ? -1 : x.k - y.k)).map((x) => x.c);"},
      {javascript, pairs + "let t = 0; return p.sort((x, y) => (t++ == 99 ? -1 : x.k - y.k)).map((x) => x.c);"},
      {javascript, pairs + "p.sort((x, y) => x.k - y.k); if (p[0].i == 0) p.reverse(); return p.map((x) => x.c);"},
      {javascript, "return a.sort(() => Math.random() - 0.5);"},
  };
  for (const Style& style : misses) {
    CAPTURE(style.body);
    CHECK_FALSE(shuffle_in(style)->key_sort(5));
  }
}

TEST_CASE("a loop is folded only if it does nothing with its counter but count") {
  const auto is_folded = [](Language language, const std::string& loop) {
    const std::string swap = language == python ? " j = pick(n)\n a[0], a[j] = a[j], a[0]\n"
                             : language == java ? "int j = pick(n), t = a[0]; a[0] = a[j]; a[j] = t;"
                                                : "const j = pick(n); [a[0], a[j]] = [a[j], a[0]];";
    const std::string body = fmt::format(fmt::runtime(loop), swap) + (language == python ? "return a" : "return a;");
    const std::unique_ptr<Shuffle> shuffle = shuffle_in({language, body});
    const std::optional<Graph> folded = shuffle->folded_graph(4);
    return folded && !folded->loop_tests.empty();
  };
  CHECK(is_folded(python, "for _ in range(10 ** 9):\n{}"));
  CHECK(is_folded(python, "k = 0\nwhile k < 5 * n:\n k += 1\n{}"));
  CHECK(is_folded(java, "for (long k = 100; k >= 0; --k) {{ {} }}"));
  CHECK(is_folded(javascript, "for (k = 0; k <= 100; k++) {{ {} }}"));
  CHECK(is_folded(javascript, "let k = 100; while (k--) {{ {} }}"));
  CHECK(is_folded(javascript, "let k = 100; while (k-- > 0) {{ {} }}"));
  CHECK_FALSE(is_folded(python, "for k in range(100):\n{} if k == 50: a.reverse()\n"));
  CHECK_FALSE(is_folded(python, "for k in range(100):\n{} if j == 1: break\n"));
  CHECK_FALSE(is_folded(python, "k = 0\nwhile k < 30:\n{} if j == 1: continue\n k += 1\n"));
  CHECK_FALSE(is_folded(python, "k = 0\nwhile -k < 30:\n{} k += 1\n"));
  CHECK_FALSE(is_folded(java, "for (byte k = 0; k < 200; k++) {{ {} }}"));
  CHECK_FALSE(is_folded(javascript, "let k; const f = () => (k = 0); for (k = 0; k < 30; k++) {{ {} if (j) f(); }}"));
}

TEST_CASE("each style is decided at a real deck") {
  const Scratch scratch;
  const auto verdict_of = [&](const std::string& body, int cards = 52) {
    const std::string file = scratch.write("a.py", "import random\ndef mix(a):\n n = len(a)\n" + body);
    return result_of(fmt::format("check {} -n {}", file, cards))["verdict"];
  };
  CHECK(verdict_of(" b = []\n while len(b) < n:\n  c = random.choice(a)\n  if c not in b: b.append(c)\n return b",
                   20) == "uniform");
  CHECK(verdict_of(" return [a[i] for i in random.sample(range(n), n)]") == "uniform");
  CHECK(verdict_of(" a.sort(key=lambda c: random.randint(1, 1000))") == "biased");
  CHECK(verdict_of(" for _ in range(100000):\n  j = random.randrange(n)\n  a[0], a[j] = a[j], a[0]") == "biased");
}

}  // namespace
}  // namespace shuffleproof::testing
