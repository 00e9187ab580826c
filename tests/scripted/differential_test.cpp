// Generated shuffles, path by path, in the interpreter and in the real python3, node and java.
#include <fmt/format.h>

#include <random>

#include "tests/scripted/runtimes.hpp"

namespace shuffleproof::testing {
namespace {

// How a language writes the pieces of a test. In `file`, {0} is the functions and {1} the statements that are run.
struct Runtime {
  std::string name;
  std::string command;
  std::string file;
  std::string function;  // {0} its name, {1} its body
  std::string swap;      // the places {0} and {1}, for each i; `pick(k)` draws below k
  std::string pick;      // by the language's own generator
  std::string scripted;  // `pick`, from the digits of `path` in base 4, and `show`, which runs a function on each path
  std::string show;
};

const Runtime runtimes[] = {
    {"a.py", "python3", "import random\n{0}\n{1}\n", "def {0}(a):\n{1}",
     "  for i in range(2):\n    j = {0}\n    k = {1}\n    a[j], a[k] = a[k], a[j]\n",
     "def pick(k): return random.randrange(k)\n",
     "def pick(k):\n  global path\n  path, digit = divmod(path, k)\n  return digit\n"
     "def show(f):\n  global path\n  for p in range(16):\n    path, a = p, [1, 2, 3, 4]\n    f(a)\n    print(*a)\n",
     "show({0})\n"},
    {"a.js", "node", "{0}\n{1}\n", "function {0}(a) {{\n{1}}}\n",
     "  for (let i = 0; i < 2; i++) {{ const j = {0}, k = {1}; [a[j], a[k]] = [a[k], a[j]]; }}\n",
     "function pick(k) { return Math.floor(Math.random() * k); }\n",
     "let path;\nfunction pick(k) { const digit = path % k; path = (path - digit) / k; return digit; }\n"
     "function show(f) { for (let p = 0; p < 16; p++) { const a = [1, 2, 3, 4]; path = p; f(a); console.log(a.join(' "
     "')); } }\n",
     "show({0});\n"},
    {"A.java", "java", "import java.util.*;\nclass A {{\n{0}\npublic static void main(String[] args) {{\n{1}}}\n}}\n",
     "static void {0}(int[] a) {{\n{1}}}\n",
     "  for (int i = 0; i < 2; i++) {{ int j = {0}, k = {1}, t = a[j]; a[j] = a[k]; a[k] = t; }}\n",
     "static int pick(int k) { return new Random().nextInt(k); }\n",
     "static int path;\nstatic int pick(int k) { int digit = path % k; path /= k; return digit; }\n"
     "static void show(java.util.function.Consumer<int[]> f) { for (int p = 0; p < 16; p++) { int[] a = {1, 2, 3, 4}; "
     "path = p; "
     "f.accept(a); System.out.println(a[0] + \" \" + a[1] + \" \" + a[2] + \" \" + a[3]); } }\n",
     "show(A::{0});\n"}};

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
    const std::vector<std::string> orders =
        really_run(runtime.command, runtime.name, filled(runtime.file, runtime.scripted + functions, shows));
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
