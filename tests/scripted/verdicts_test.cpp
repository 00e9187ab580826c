// Verdicts on Python, Java and JavaScript, and what is said when there is none.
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
  expect(result_of("check tests/scripted/cases/sponsor_logos.ts -n 52"), "uniform");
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

TEST_CASE("a method on a prototype is called on an object of its kind") {
  expect(checked("a.js", "Array.prototype.mix = function () { this.sort(() => Math.random() - 0.5); };"), "biased");
  expect(checked("a.js",
                 "function Deck() { this.a = [1, 2, 3]; }\nDeck.prototype.mix = function () { this.a.sort(() => "
                 "Math.random() - 0.5); };",
                 ""),
         "biased", "n = 3");
}

TEST_CASE("a table of draws is drawn as it is used") {
  expect(checked("a.js",
                 "function mix(a) { const r = crypto.getRandomValues(new Uint32Array(a.length)); for (let i = 1; i < "
                 "a.length; i++) { const j = r[i] % (i + 1); [a[i], a[j]] = [a[j], a[i]]; } }",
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
