// Verdicts on Python, Java and JavaScript, and what is said when there is none.
#include <fmt/core.h>

#include <fstream>
#include <sstream>

#include "tests/c/results.hpp"

namespace shuffleproof::testing {
namespace {

const std::string python_loop = R"(
    for i in range(len(a) - 1, 0, -1):
        j = random.randint(0, i)
        a[i], a[j] = a[j], a[i]
)";
const std::string python_file = "import random\ndef mix(a):" + python_loop;

nlohmann::json checked(const std::string& name, const std::string& text, const std::string& options = "-n 4") {
  const Scratch scratch;
  return result_of("check " + scratch.write(name, text) + " " + options);
}

void expect(const nlohmann::json& result, const std::string& verdict, std::string_view words = "") {
  INFO(result.dump());
  CHECK(result["verdict"] == verdict);
  CHECK(mentions(result, words));
}

TEST_CASE("whole files") {
  std::ifstream table("tests/scripted/cases/expected.tsv");
  std::size_t rows = 0;
  std::string line;
  for (std::getline(table, line); std::getline(table, line); ++rows) {
    std::istringstream fields(line);
    std::string file;
    std::string options;
    std::string verdicts;
    for (std::string* field : {&file, &options, &verdicts}) std::getline(fields, *field, '\t');
    const nlohmann::json result = result_of("check tests/scripted/cases/" + file.append(" ").append(options));
    INFO(line, "\n", result.dump());
    CHECK(contains(verdicts, result["verdict"].get<std::string>()));
  }
  CHECK(rows >= 30);
}

TEST_CASE("the naive swap has the same counts in every language") {
  const Scratch scratch;
  const auto counts = [](const std::string& shuffle) {
    return shell("shuffleproof count " + shuffle + " -n 4 --format csv | cut -d, -f2-").out;
  };
  const std::string expected = counts("naive");
  CHECK(contains(expected, "15,256"));
  CHECK(counts("tests/scripted/cases/spelling_bee.py") == expected);
  CHECK(counts(scratch.write("A.java",
                             "class A { static void mix(int[] a) { for (int i = 0; i < a.length; i++) { int j = (int) "
                             "(Math.random() * a.length), t = a[i]; a[i] = a[j]; a[j] = t; } } }")) == expected);
  CHECK(counts(scratch.write("a.js",
                             "function mix(a) { for (let i = 0; i < a.length; i++) { const j = Math.random() * "
                             "a.length | 0; [a[i], a[j]] = [a[j], a[i]]; } }")) == expected);
}

TEST_CASE("a comparison that draws has TimSort's chances, and random keys are fair at a real deck") {
  CHECK(contains(shell("shuffleproof count tests/scripted/cases/standup_bot.js -n 3 --format csv").out, "3 2 1,5,16"));
  expect(result_of("check tests/scripted/cases/standup_bot.js -n 3"), "biased", "TimSort");
  expect(result_of("check tests/scripted/cases/sponsor_logos.ts -n 52"), "uniform", "Ties between keys");
}

TEST_CASE("what is not modelled is undecided, with its name") {
  expect(checked("a.py", "import tools\n" + python_file + "    tools.rig(a)\n    a[0], a[1] = a[1], a[0]\n", "-n 4"),
         "undecided", "tools");
  expect(
      checked("a.py", "import random\nseen = []\ndef mix(a):\n    if seen: return\n    seen.append(1)" + python_loop),
      "undecided", "an earlier call");
  expect(checked("a.py", "import random\ndef mix(deck):\n    a = deck[:]" + python_loop), "undecided",
         "only in the local variable");
  expect(checked("a.py", python_file + "    while True: pass\n    a.pop()\n", "-n 3"), "undecided", "steps");
}

TEST_CASE("a shuffle that never reaches the caller's deck is not uniform") {
  for (const std::string body :
       {"a = random.sample(a, len(a))", "a = a[:]; random.shuffle(a)", "out = random.sample(a, len(a))",
        "log(a); a.pop(); random.shuffle(a)", "b = [1, 2, 3, 4]; random.shuffle(b)"}) {
    expect(checked("a.py", "import random\ndef mix(a, out): " + body), "undecided");
  }
  expect(checked("a.py", "import random\ndef mix(cards):\n    a = tuple(cards)" + python_loop + "    return a\n"),
         "faulty", "tuple");
  expect(checked("a.js",
                 "function mix(a) { for (let i = 1; i < a.length; i++) { const j = Math.random() * (i + 1) | 0; "
                 "[a[i], a[j]] = [a[j], a[i]]; } return a; }\nmix('word');"),
         "undecided", "letter of a string");
  expect(checked("a.js", "function mix(...a) { a.sort(() => Math.random() - 0.5); }"), "undecided");
}

TEST_CASE("a caller that shuffles each half of the deck is the shuffle") {
  const std::string halves = "def halves(d):\n    a, b = d[:2], d[2:]\n    mix(a); mix(b)\n    return a + b\n";
  expect(checked("a.py", python_file + halves), "biased", "halves");
}

TEST_CASE("a caller that makes a pass of its own is the shuffle") {
  const std::string twice =
      "import random\ndef cut(d):\n    for i in range(len(d)):\n        j = random.randrange(len(d))\n"
      "        d[i], d[j] = d[j], d[i]\ndef twice(d):\n    cut(d)\n    for i in range(len(d)):\n"
      "        j = random.randint(0, i)\n        d[i], d[j] = d[j], d[i]\n";
  expect(checked("a.py", twice), "uniform", "twice");
}

TEST_CASE("a library that seeds Math.random is not passed over") {
  const std::string mix =
      "function mix(a) { return a.map(x => [Math.random(), x]).sort((p, q) => p[0] - q[0]).map(p => p[1]); }";
  expect(checked("a.js", mix + "mix([1, 2, 3]);"), "uniform");
  expect(checked("a.js", mix + "Math.seedrandom('x'); mix([1, 2, 3]);"), "undecided", "seed");
}

TEST_CASE("a deck that may be counted from 1 is not biased for its unused place") {
  const std::string from_one =
      "class A { int[] a = {0, 1, 2, 3, 4}; void mix() { for (int i = 4; i > 1; i--) { int j = 1 + (int) "
      "(Math.random() * i), t = a[i]; a[i] = a[j]; a[j] = t; } } }";
  expect(checked("A.java", from_one, ""), "undecided", "--deck this.a");
  expect(checked("A.java", from_one, "--deck this.a"), "biased");
}

TEST_CASE("a placeholder at either end may be no card") {
  const auto with = [](const std::string& low, const std::string& high, const std::string& deck) {
    return checked("a.py",
                   "import random\ndef mix(a):\n    for i in range(" + low + ", " + high +
                       "):\n        j = random.randint(" + low + ", i)\n        a[i], a[j] = a[j], a[i]\nmix(" + deck +
                       ")\n",
                   "");
  };
  expect(with("1", "len(a)", "[None, 5, 6, 7]"), "undecided", "first place");
  expect(with("1", "len(a)", "['', 'x', 'y', 'z']"), "undecided", "first place");
  expect(with("0", "len(a) - 1", "[5, 6, 7, -1]"), "undecided", "last place");
  expect(with("1", "len(a)", "[4, 5, 6, 7]"), "biased");
  expect(with("0", "len(a)", "[None, 5, 6, 7]"), "uniform");
  expect(checked("a.py", "import random\ndef mix(a): return [None] + random.sample(a, len(a))\n"), "undecided",
         "first place");
}

TEST_CASE("a frozen array is not shuffled in place") {
  const std::string mix =
      "function mix(a) { for (let i = 1; i < a.length; i++) { const j = Math.random() * (i + 1) | 0; "
      "[a[i], a[j]] = [a[j], a[i]]; } }\nconst deck = Object.freeze([1, 2, 3]);\n";
  expect(checked("a.js", mix + "mix(deck);", ""), "biased", "same order");
  expect(checked("a.js", "'use strict';" + mix + "mix(deck);", ""), "faulty", "frozen");
  expect(checked("a.mjs", mix + "mix(deck);", "-n 5"), "faulty", "frozen");
  expect(checked("a.mjs", mix + "mix(Object.seal([...deck]));", ""), "uniform", "n = 3");
}

TEST_CASE("a made-up list does not take the place of a sequence that cannot be changed") {
  for (const char* deck : {"range(4)", "range(5)[1:]", "'abcd'", "{1, 2, 3}", "{1: 2, 3: 4}.keys()"})
    expect(checked("a.py", fmt::format("{}mix({})\n", python_file, deck), ""), "faulty", "TypeError");
  expect(checked("a.py", "import random\nprint('a die: ' + random.randint(1, 6))\n", ""), "undecided", "TypeError");
  expect(checked("a.py", "import random\na = range(4)\nrandom.shuffle(a)\n", ""), "faulty", "TypeError");
  expect(checked("a.py",
                 "import random\ndef mix(a): return [a.pop(random.randrange(len(a))) for _ in a[:]]\nmix((1, 2, 3))\n",
                 ""),
         "faulty", "pop");
  const auto in_java = [](const std::string& deck) {
    return checked(
        "A.java",
        "class A { static List<Integer> mix(List<Integer> a) { Collections.shuffle(a); return List.copyOf(a); }"
        " public static void main(String[] args) { mix(" +
            deck + "); } }",
        "");
  };
  for (const char* deck :
       {"List.of(1, 2, 3)", "Collections.unmodifiableList(Arrays.asList(1, 2, 3))", "Stream.of(1, 2, 3).toList()"})
    expect(in_java(deck), "faulty", "UnsupportedOperationException");
  expect(in_java("Arrays.asList(1, 2, 3)"), "uniform", "n = 3");
}

TEST_CASE("output that fails for some card is a fault, and other output costs nothing") {
  const auto in_python = [](const std::string& shown, const std::string& size) {
    return checked(
        "a.py",
        "names = ['x', 'y', 'z']\nclass Card:\n    def __init__(self, k): self.suit = k % 3\n"
        "    def __str__(self): return names[self.suit]\nclass Joker:\n    def __str__(self): return self.name\n" +
            python_file + "        print(" + shown + ")\nmix([Card(k) for k in range(" + size + ")])\n",
        "");
  };
  expect(in_python("a[i], names[a[j].suit] + str(i), '%d' % a[i].suit, ' '.join(str(c) for c in a[:2])", "52"),
         "uniform");
  for (const auto& [shown, error] : {std::pair("a[0].rank", "AttributeError"),
                                     {"names[a[0].suit + 1]", "IndexError"},
                                     {"names[a[0].suit] + ' ' + a[0].suit", "TypeError"},
                                     {"Joker()", "AttributeError"},
                                     {"a.length", "AttributeError"},
                                     {"nmaes", "NameError"},
                                     {"'%d %d' % i", "TypeError"},
                                     {"'{} {}'.format(i)", "IndexError"}})
    expect(in_python(shown, "4"), "faulty", error);
  const auto in_javascript = [](const std::string& shown) {
    return checked(
        "a.js",
        "const suits = [{name: 'x'}, {name: 'y'}];\nfunction mix(a) { for (let i = 1; i < a.length; i++) { const j = "
        "Math.random() * (i + 1) | 0; [a[i], a[j]] = [a[j], a[i]]; console.log(" +
            shown + "); } }\nmix([...Array(52).keys()]);",
        "");
  };
  expect(in_javascript("suits[Math.floor(a[i] / 26)].name.toUpperCase()"), "uniform");
  expect(in_javascript("a.top.name"), "faulty", "TypeError");
  expect(checked("A.java",
                 "class A { void mix(List<String> a) { Collections.shuffle(a); System.out.printf(\"%s %s%n\", a); } }"),
         "faulty", "IllegalFormatException");
}

TEST_CASE("a verdict on the end of a function says where that starts") {
  const Scratch scratch;
  const std::string file =
      scratch.write("a.py", "import random\ndef mix(a):\n    if input() == 'no': return\n    random.shuffle(a)\n");
  CHECK(contains(shell("shuffleproof check -n 4 " + file).out, "in mix(), from line 4 on"));
}

TEST_CASE("a method on a prototype is called on an object of its kind") {
  expect(checked("a.js", "Array.prototype.mix = function () { this.sort(() => Math.random() - 0.5); };"), "biased");
  expect(checked("a.js",
                 "function Deck() { this.a = [1, 2, 3]; }\nDeck.prototype.mix = function () { this.a.sort(() => "
                 "Math.random() - 0.5); };",
                 ""),
         "biased", "n = 3");
  expect(checked("a.js",
                 "String.prototype.mix = function () { return [...this].sort(() => Math.random() - 0.5).join(''); "
                 "};\n'abc'.mix();"),
         "biased", "letters");
}

TEST_CASE("a table of draws is drawn as it is used") {
  expect(checked("a.js",
                 "function mix(a) { const r = crypto.getRandomValues(new Uint32Array(a.length)); for (let i = 1; i < "
                 "a.length; i++) { const j = r[i] % (i + 1); [a[i], a[j]] = [a[j], a[i]]; } }",
                 "-n 52"),
         "uniform");
}

TEST_CASE("two draws that are the digits of one number are one draw") {
  const auto in_python = [](const std::string& number) {
    return checked("a.py",
                   "from random import getrandbits as bits\ndef mix(a):\n    for i in range(1, len(a)):\n"
                   "        high = bits(15)\n        j = (" +
                       number + ") % (i + 1)\n        a[i], a[j] = a[j], a[i]\n",
                   "-n 52");
  };
  expect(in_python("high << 15 | bits(15)"), "uniform");
  expect(in_python("bits(15) + 32768 * high"), "uniform");
  for (const char* miss : {"high * 32768 + high", "(high << 15 | bits(15)) - high * 32768", "high << 15"})
    CHECK(in_python(miss)["verdict"] != "uniform");
  const auto in_java = [](const std::string& number) {
    return checked(
        "A.java",
        "import java.util.Random; class A { static void mix(int[] a) { Random r = new Random(); for (int i = 1; "
        "i < a.length; i++) { int j = (int) ((" +
            number + ") % (i + 1)), t = a[i]; a[i] = a[j]; a[j] = t; } } }",
        "-n 20");
  };
  expect(in_java("(long) r.nextInt(65536) << 16 | r.nextInt(65536)"), "uniform");
  CHECK(in_java("r.nextInt(65536) << 16 | r.nextInt(65536)")["verdict"] != "uniform");
  expect(checked("a.js",
                 "function mix(a) { for (let i = 1; i < a.length; i++) { const r = crypto.getRandomValues(new "
                 "Uint16Array(2)); const j = (r[0] * 2 ** 16 + r[1]) % (i + 1); [a[i], a[j]] = [a[j], a[i]]; } }",
                 "-n 52"),
         "uniform");
}

TEST_CASE("seeds, and the way to the call") {
  expect(checked("a.py", python_file + "random.seed(7)\nmix([1, 2, 3, 4])\n"), "faulty", "constant");
  expect(checked("a.py", python_file + "x = [][0]\nmix([1, 2, 3, 4])\n"), "faulty", "IndexError");
  expect(checked("a.py", "import random\nif True:\n    a = [5, 6, 7, 8]" + python_loop, ""), "uniform", "lines 4-6");
}

TEST_CASE("line ends, a byte order mark and tabs change nothing") {
  expect(checked("a.py", "\uFEFFimport random\r\ndef mix(a):\r\n\trandom.shuffle(a)\r\n"), "uniform");
}

TEST_CASE("bad input is refused with its place") {
  const Scratch scratch;
  const Finished broken = run({"check", scratch.write("a.js", "let a = 1;\nlet b = ) 2;\n")});
  CHECK(contains(broken.out + broken.err, "a.js:2:"));
  CHECK(contains(broken.out + broken.err, "syntax error"));
  expect(checked("a.js", "x = " + std::string(5000, '[') + std::string(5000, ']')), "undecided", "nested");
}

TEST_CASE("what Python would refuse is no shuffle to judge") {
  expect(checked("a.py", python_file + "  return a\n"), "error", "indented");
  expect(checked("a.py", "def mix(a):" + python_loop), "faulty", "import random");
  // The library's methods are no built-in functions.
  expect(checked("a.py", python_file + "    a.insert(randbelow(2), a.pop())\n"), "undecided", "randbelow");
}

TEST_CASE("to print the file's own cards is not to look at them") {
  const std::string file = R"(import random
class Card:
    def __init__(self, rank): self.rank = rank
    def name(self): return BODY
deck = [Card(rank) for rank in range(SIZE)]
def mix():
    random.shuffle(deck)
    print(deck[0].name())
mix()
)";
  const auto with = [&](const std::string& body, const std::string& size) {
    std::string text = file;
    text.replace(text.find("BODY"), 4, body);
    return checked("a.py", text.replace(text.find("SIZE"), 4, size), "");
  };
  expect(with("self.rank", "52"), "uniform");
  expect(with("1 // (self.rank - 2)", "4"), "faulty", "ZeroDivisionError");
  expect(with("self.rank == 2 and deck.reverse()", "4"), "biased");
}

TEST_CASE("a pile that each call empties again is the same for later calls") {
  const auto with = [](const std::string& pile) {
    return checked(
        "a.js",
        "class D { constructor() { this.a = [1, 2, 3]; this.out = []; } mix() { this.a = this.a.concat(this.out); "
        "this.out = " +
            pile + "; this.a.sort(() => Math.random() - 0.5); } }",
        "");
  };
  expect(with("[]"), "biased");
  expect(with("[this.a[0]]"), "undecided", "an earlier call");
}

TEST_CASE("a deck and its size may be read as input") {
  const std::string start =
      "class A { public static void main(String[] args) { Scanner in = new Scanner(System.in);\nint n = in.nextInt();\n"
      "Integer[] a = new Integer[n];\nfor (int i = 0; i < n; i++) a[i] = in.nextInt();\n";
  expect(checked("A.java", start + "List<Integer> view = Arrays.asList(a);\nCollections.shuffle(view);\n} }"),
         "uniform");
  expect(checked("A.java", start + "for (int i = 0; i < n; i++) { int j = (int) (Math.random() * n); Integer t = a[i]; "
                                   "a[i] = a[j]; a[j] = t; }\n} }"),
         "biased");
}

TEST_CASE("keys whose difference can overflow are not taken to be in order") {
  expect(checked(
             "A.java",
             "class A { static void mix(int[] a) { int[][] p = new int[a.length][]; for (int i = 0; i < a.length; i++) "
             "p[i] = new int[] {new Random().nextInt(), a[i]}; Arrays.sort(p, (x, y) -> x[0] - y[0]); "
             "for (int i = 0; i < a.length; i++) a[i] = p[i][1]; } }"),
         "undecided", "overflow");
}

TEST_CASE("--random declares a draw") {
  const std::string file =
      "from dice import roll\ndef mix(a):\n  for i in range(len(a)):\n    j = roll(i + 1)\n    a[i], a[j] = a[j], "
      "a[i]\n";
  expect(checked("a.py", file, "-n 52 --random 'roll(k)=0..k-1'"), "uniform", "roll(k)=0..k-1");
  expect(checked("a.py", file, "-n 4 --random 'roll(k)=0..k'"), "faulty");
  expect(checked("a.py", file, "-n 4 --random 'roll()=0..1'"), "undecided", "does not fit");
  expect(checked("a.py", file, "-n 4 --random 'throw(k)=0..k'"), "error", "calls no 'throw'");
  expect(checked("A.java",
                 "class A { void mix(int[] a, Dice d) { for (int i = 0; i < a.length; i++) { int j = d.upTo(i), "
                 "t = a[i]; a[i] = a[j]; a[j] = t; } } }",
                 "-n 52 --random 'upTo(k)=0..k'"),
         "uniform");
  expect(checked("a.js",
                 "const mix = (a, next) => a.map((c) => [next(), c]).sort((x, y) => x[0] - y[0]).map((x) => x[1]);",
                 "-n 52 --random 'next()=real'"),
         "uniform");
}

TEST_CASE("a wrapper and a slow dealer give way to the shuffle, and rivals are each judged") {
  expect(checked("a.py", python_file + "def start(a):\n    mix(a)\n"
                                       "def wait(a):\n    while random.random() < 2: a.reverse()\n"),
         "uniform", "mix()");
  const Scratch scratch;
  const Finished both =
      run({"check",
           scratch.write("a.py", python_file + "def cut(a):\n    for c in a: a.insert(random.randrange(2), a.pop())\n"),
           "-n", "4"});
  CHECK(contains(both.out, "uniform at n = 4, in mix()"));
  CHECK(contains(both.out, "biased at n = 4, in cut()"));
}

TEST_CASE("input past a limit is refused") {
  expect(checked("a.py", python_file + "    b = [0] * 10 ** 9\n"), "undecided", "too many steps");
  expect(checked("a.py", python_file + "    mix(a)\n"), "undecided", "nested");
  expect(checked("a.js", "function mix(a) { a.sort(() => Math.random() - 0.5); a.length = 2 ** 32 + 1; }"), "undecided",
         "items");
}

TEST_CASE("a certificate carries the files beside the shuffle") {
  const Scratch scratch;
  scratch.write("dice.py", "import random\ndef upto(k): return random.randint(0, k)\n");
  scratch.write(
      "a.py",
      "from dice import upto\ndef mix(a):\n  for i in range(len(a)):\n    j = upto(i)\n    a[i], a[j] = a[j], a[i]\n");
  const Finished finished =
      shell("cd " + scratch.folder() +
            " && shuffleproof check a.py -n 52 --certificate proof.json && rm *.py && shuffleproof verify proof.json");
  INFO(finished.out, finished.err);
  CHECK(finished.status == 0);
}

}  // namespace
}  // namespace shuffleproof::testing
