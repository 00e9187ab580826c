// The interpreter beside the real python3, node and java.
#include <fmt/format.h>

#include <fstream>
#include <random>
#include <sstream>

#include "tests/c/results.hpp"

namespace shuffleproof::testing {
namespace {

// How a language writes the pieces of a test. In `file`, {0} is the functions and {1} the statements that are run.
struct Runtime {
  std::string name;
  std::string command;
  std::string file;
  std::string function;  // {0} its name, {1} its body
  std::string print;     // an expression
  std::string demand;    // that the expression {0} is {1}
  std::string swap;      // the places {0} and {1}, for each i; `pick(k)` draws below k
  std::string pick;      // by the language's own generator
  std::string scripted;  // `pick`, from the digits of `path` in base 4, and `show`, which runs a function on each path
  std::string show;
};

const Runtime runtimes[] = {
    {"a.py", "python3", "import random, math, copy\nfrom collections import deque\n{0}\n{1}\n", "def {0}(a):\n{1}",
     "print({0})\n", "  assert ({0}) == {1}\n",
     "  for i in range(2):\n    j = {0}\n    k = {1}\n    a[j], a[k] = a[k], a[j]\n",
     "def pick(k): return random.randrange(k)\n",
     "def pick(k):\n  global path\n  path, digit = divmod(path, k)\n  return digit\n"
     "def show(f):\n  global path\n  for p in range(16):\n    path, a = p, [1, 2, 3, 4]\n    f(a)\n    print(*a)\n",
     "show({0})\n"},
    {"a.js", "node", "{0}\n{1}\n", "function {0}(a) {{\n{1}}}\n", "console.log(String({0}));\n",
     "  if (({0}) !== {1}) throw new Error();\n",
     "  for (let i = 0; i < 2; i++) {{ const j = {0}, k = {1}; [a[j], a[k]] = [a[k], a[j]]; }}\n",
     "function pick(k) { return Math.floor(Math.random() * k); }\n",
     "let path;\nfunction pick(k) { const digit = path % k; path = (path - digit) / k; return digit; }\n"
     "function show(f) { for (let p = 0; p < 16; p++) { const a = [1, 2, 3, 4]; path = p; f(a); console.log(a.join(' "
     "')); } }\n",
     "show({0});\n"},
    {"A.java", "java", "import java.util.*;\nclass A {{\n{0}\npublic static void main(String[] args) {{\n{1}}}\n}}\n",
     "static void {0}(int[] a) {{\n{1}}}\n", "System.out.println({0});\n", "  if (({0}) != {1}L) throw new Error();\n",
     "  for (int i = 0; i < 2; i++) {{ int j = {0}, k = {1}, t = a[j]; a[j] = a[k]; a[k] = t; }}\n",
     "static int pick(int k) { return new Random().nextInt(k); }\n",
     "static int path;\nstatic int pick(int k) { int digit = path % k; path /= k; return digit; }\n"
     "static void show(java.util.function.Consumer<int[]> f) { for (int p = 0; p < 16; p++) { int[] a = {1, 2, 3, 4}; "
     "path = p; "
     "f.accept(a); System.out.println(a[0] + \" \" + a[1] + \" \" + a[2] + \" \" + a[3]); } }\n",
     "show(A::{0});\n"}};

template <class... Values>
std::string filled(const std::string& pattern, const Values&... values) {
  return fmt::format(fmt::runtime(pattern), values...);
}

std::vector<std::string> lines_in(std::istream&& text) {
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}

std::vector<std::string> really_run(const Runtime& runtime, const std::string& functions,
                                    const std::string& statements) {
  const Scratch scratch;
  const Finished finished =
      shell(runtime.command + " " + scratch.write(runtime.name, filled(runtime.file, functions, statements)));
  INFO(finished.err);
  REQUIRE(finished.status == 0);
  return lines_in(std::istringstream(finished.out));
}

TEST_CASE("each expression has the value that the real language gives it") {
  for (const Runtime& runtime : runtimes) {
    const std::vector<std::string> expressions =
        lines_in(std::ifstream("tests/scripted/cases/expressions/" + runtime.command + ".txt"));
    REQUIRE(expressions.size() > 20);
    std::string prints;
    for (const std::string& expression : expressions) prints += filled(runtime.print, expression);
    const std::vector<std::string> values = really_run(runtime, "", prints);
    REQUIRE(values.size() == expressions.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
      const std::string body =
          filled(runtime.demand, expressions[index], values[index]) + filled(runtime.swap, "i", "pick(2)");
      const Scratch scratch;
      const std::string text = filled(runtime.file, runtime.pick + filled(runtime.function, "mix", body), "");
      const nlohmann::json result = result_of("check " + scratch.write(runtime.name, text) + " -n 3 --function mix");
      INFO(expressions[index], " is ", values[index], ": ", result.dump().substr(0, 400));
      CHECK(result["verdict"] == "biased");
    }
  }
}

TEST_CASE("generated shuffles agree on every path") {
  constexpr int shuffles = 12;
  constexpr int paths = 16;
  const char* const operators[] = {"+", "-", "*", "&", "|", "^"};
  for (const Runtime& runtime : runtimes) {
    std::mt19937 dice(1);
    std::string functions;
    std::string shows;
    for (int number = 0; number < shuffles; ++number) {
      const auto place = [&](std::string term) {
        for (int step = 0; step < 3; ++step) {
          const char* sign = operators[dice() % std::size(operators)];
          term = fmt::format("({} {} {})", term, sign, dice() % 3 == 0 ? "i" : std::to_string(dice() % 40));
        }
        return fmt::format("({} % 7 + 7) % 4", term);
      };
      const std::string name = fmt::format("mix{}", number);
      const std::string first = place("i");
      functions += filled(runtime.function, name, filled(runtime.swap, first, place("pick(4)")));
      shows += filled(runtime.show, name);
    }
    const std::vector<std::string> orders = really_run(runtime, runtime.scripted + functions, shows);
    REQUIRE(orders.size() == shuffles * paths);
    const Scratch scratch;
    const std::string file = scratch.write(runtime.name, filled(runtime.file, runtime.pick + functions, ""));
    for (int number = 0; number < shuffles; ++number) {
      const Finished listed =
          shell(fmt::format("shuffleproof paths {} -n 4 --function mix{} --deck a --format csv", file, number));
      INFO(runtime.name, " mix", number, "\n", functions, listed.out, listed.err);
      for (int path = 0; path < paths; ++path) {
        CHECK(contains(listed.out, fmt::format("\n{} {},{},", path % 4, path / 4, orders[number * paths + path])));
      }
    }
  }
}

}  // namespace
}  // namespace shuffleproof::testing
