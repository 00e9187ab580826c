// Each modelled call of the libraries, on its edge cases, beside the real python3, node and java.
//
// A line of cases/expressions or cases/draws is an expression, after "STATEMENTS ==> " if it needs any.
#include <fmt/format.h>

#include <cmath>
#include <fstream>

#include "enumerate/graph/faults.hpp"
#include "tests/enumerate/shuffles.hpp"
#include "tests/scripted/runtimes.hpp"

namespace shuffleproof::testing {
namespace {

constexpr int most_values = 6;  // of a draw
constexpr int samples = 3000;

// How a language writes the pieces of these tests.
struct Harness {
  Language language;
  std::string name;
  std::string command;
  std::string file;      // {0} the functions, {1} the statements that are run
  std::string function;  // {0} its number, {1} statements, {2} the expression that it returns
  std::string print;     // the value of function {0}, or "raises"
  std::string tally;     // how often function {0} gives each value in {1} runs
  std::string is_equal;  // 1 if function 0 gives {0}, and else 0
  std::string mix;       // on line 1: brings card {0} to the top
};

const Harness harnesses[] = {
    {Language::python, "a.py", "python3",
     "{0}import copy, functools, itertools, math, operator, random, secrets\nfrom collections import deque\n{1}",
     "def f{0}():\n {1}\n return {2}\n", "try: print(repr(f{0}()))\nexcept Exception: print('raises')\n",
     "random.seed(1); t = [f{0}() for _ in range({1})]; print(*[t.count(v) for v in range(6)])\n",
     "1 if f0() == {0} else 0", "def mix(a): v = {0}; a[0], a[v] = a[v], a[0]\n"},
    {Language::javascript, "a.js", "node",
     "{0}const crypto = require('crypto'), digits = (b) => b.reduce((t, x) => t * 10 + x, 0);\n{1}",
     "function f{0}() {{ {1}; return {2}; }}\n",
     "try {{ console.log(String(f{0}())); }} catch {{ console.log('raises'); }}\n",
     "{{ const t = Array(6).fill(0); for (let i = 0; i < {1}; i++) t[f{0}()]++; console.log(t.join(' ')); }}\n",
     "f0() === {0} ? 1 : 0", "function mix(a) {{ const v = {0}; [a[0], a[v]] = [a[v], a[0]]; }}\n"},
    {Language::java, "A.java", "java",
     "import java.security.*; import java.util.*; import java.util.concurrent.*; import java.util.stream.*; class A {{ "
     "{0}"
     "static List<Integer> list(Integer... items) {{ return new ArrayList<>(Arrays.asList(items)); }}\n"
     "static long digits(List<Integer> b) {{ long t = 0; for (int x : b) t = t * 10 + x; return t; }}\n"
     "public static void main(String[] args) {{\n{1}}} }}\n",
     "static long f{0}() {{ {1}; return {2}; }}\n",
     "try {{ System.out.println(f{0}()); }} catch (RuntimeException e) {{ System.out.println(\"raises\"); }}\n",
     "{{ int[] t = new int[6]; for (int i = 0; i < {1}; i++) t[(int) f{0}()]++; "
     "for (int c : t) System.out.print(c + \" \"); System.out.println(); }}\n",
     "f0() == {0}L ? 1 : 0", "static void mix(int[] a) {{ int v = (int) ({0}), t = a[0]; a[0] = a[v]; a[v] = t; }}\n"}};

std::string function_of(const Harness& harness, std::size_t number, const std::string& line) {
  const std::string_view arrow = " ==> ";
  const std::size_t at = line.find(arrow);
  return at == std::string::npos ? filled(harness.function, number, "", line)
                                 : filled(harness.function, number, line.substr(0, at), line.substr(at + arrow.size()));
}

// One process runs them all, and prints a line for each.
std::vector<std::string> real_answers(const Harness& harness, const std::vector<std::string>& lines,
                                      const std::string& statement) {
  std::string functions;
  std::string statements;
  for (std::size_t number = 0; number < lines.size(); ++number) {
    functions += function_of(harness, number, lines[number]);
    statements += filled(statement, number, samples);
  }
  std::vector<std::string> answers =
      really_run(harness.command, harness.name, filled(harness.file, functions, statements));
  REQUIRE(answers.size() == lines.size());
  return answers;
}

// Of a shuffle that brings the card at this index to the top.
Graph graph_for(const Harness& harness, const std::string& line, const std::string& index, int cards) {
  const CallRecord call{
      .function = harness.language == Language::java ? "A.mix" : "mix", .line = 1, .source = "a", .deck = "a"};
  const std::string text = filled(harness.file, filled(harness.mix, index) + function_of(harness, 0, line), "");
  return open_shuffle({.name = harness.name, .language = harness.language, .text = text, .call = call})->graph(cards);
}

std::vector<double> chances_at_top(const Graph& graph) {
  const Counts counts = count_orders(graph, {.every_order = true}, {});
  std::vector<double> chances(graph.cards);
  for (std::uint64_t rank = 0; rank < counts.table.size(); ++rank)
    chances[rank * graph.cards / counts.table.size()] += mpq_class(counts.table.at(rank), counts.total).get_d();
  return chances;
}

std::vector<std::string> cases_of(const Harness& harness, const std::string& folder) {
  std::vector<std::string> lines =
      lines_in(std::ifstream(fmt::format("tests/scripted/cases/{}/{}.txt", folder, harness.command)));
  REQUIRE(lines.size() > 15);
  return lines;
}

std::string trouble_in(const Graph& graph) {
  return graph.unfinished ? graph.unfinished->cause : graph.faults.empty() ? "" : "raises";
}

TEST_CASE("each expression has the value that the real language gives it, or raises as it does") {
  for (const Harness& harness : harnesses) {
    const std::vector<std::string> lines = cases_of(harness, "expressions");
    const std::vector<std::string> values = real_answers(harness, lines, harness.print);
    for (std::size_t index = 0; index < lines.size(); ++index) {
      INFO(lines[index], " is ", values[index]);
      const bool raises = values[index] == "raises";
      const Graph graph = graph_for(harness, lines[index], filled(harness.is_equal, raises ? "0" : values[index]), 2);
      CHECK(trouble_in(graph) == std::string(raises ? "raises" : ""));
      if (trouble_in(graph).empty()) CHECK(chances_at_top(graph)[1] == 1);
    }
  }
}

// Not every real generator takes a seed. A count seven standard deviations out comes once in 10^11 times.
TEST_CASE("each draw has the values, and about the chances, that it has in the real language") {
  for (const Harness& harness : harnesses) {
    const std::vector<std::string> lines = cases_of(harness, "draws");
    const std::vector<std::string> tallies = real_answers(harness, lines, harness.tally);
    for (std::size_t index = 0; index < lines.size(); ++index) {
      INFO(lines[index], " gives ", tallies[index]);
      const Graph graph = graph_for(harness, lines[index], "f0()", most_values);
      CHECK(trouble_in(graph).empty());
      if (!trouble_in(graph).empty()) continue;
      std::istringstream tally(tallies[index]);
      for (const double chance : chances_at_top(graph)) {
        int count = -1;
        tally >> count;
        CHECK(std::abs(count - samples * chance) <= 7 * std::sqrt(samples * chance * (1 - chance)));
      }
    }
  }
}

}  // namespace
}  // namespace shuffleproof::testing
