// An option that a message suggests must lead to an answer when it is typed as it stands.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <filesystem>
#include <regex>
#include <vector>

#include "tests/support/process.hpp"

namespace shuffleproof::testing {
namespace {

struct Dilemma {
  std::string command;
  std::string file;  // or a name from the catalogue, if there is no text
  std::string text;
  std::string first_advice;
};

// The first option in the message that is not in the command already. VALUE is for the user to fill in.
std::string advice_in(const std::string& message, const std::string& command) {
  static const std::regex option(
      R"((-n|--(?:function|deck|goal|random|set|seed|draws|method))\s+('[^']+'|[\w:=.,]*\w))");
  for (std::sregex_iterator found(message.begin(), message.end(), option); found != std::sregex_iterator(); ++found) {
    std::string advice = (*found)[1].str() + " " + std::regex_replace((*found)[2].str(), std::regex("VALUE"), "1");
    if (!contains(command, advice)) return advice;
  }
  return "";
}

void follow_advice(const std::vector<Dilemma>& dilemmas) {
  for (const Dilemma& dilemma : dilemmas) {
    const Scratch scratch;
    std::string command = fmt::format("shuffleproof {} {}", dilemma.command,
                                      dilemma.text.empty() ? dilemma.file : scratch.write(dilemma.file, dilemma.text));
    Finished finished = shell(command);
    INFO(command, "\n", finished.out, finished.err);
    CHECK(finished.status > 1);
    CHECK(advice_in(finished.out + finished.err, command) == dilemma.first_advice);
    for (int step = 0; step < 3 && finished.status > 1; ++step) {
      command += " " + advice_in(finished.out + finished.err, command);
      finished = shell(command);
    }
    CHECK_MESSAGE(finished.status <= 1, command, "\n", finished.out, finished.err);
  }
}

TEST_CASE("advice on programs leads to an answer") {
  follow_advice({
      {"count", "naive", "", "-n 4"},
      {"trace -n 3", "naive", "", "--draws 0,1,2"},
      {"check -n 3", "a.shuffle", "function mix(a, k)\n  for i = 1 to k { swap a[0], a[random(0, n - 1)] }",
       "--set k=2"},
  });
}

TEST_CASE("advice on C and C++ leads to an answer") {
  if (!std::filesystem::exists(std::filesystem::path(build_folder()) / "shuffleproof-c")) return;
  const auto loop = [](const char* deck, const char* draw) {
    return fmt::format("for (int i = n - 1; i > 0; i--) {{ int j = {1}, t = {0}[i]; {0}[i] = {0}[j]; {0}[j] = t; }}\n",
                       deck, draw);
  };
  const std::string library = "#include <stdlib.h>\n#include <time.h>\n";
  const std::string fair = loop("a", "rand() % (i + 1)");
  const auto mix = [&](const std::string& body) { return "void mix(int *a, int n) {" + body + "}\n"; };
  follow_advice({
      {"check", "a.c", "int pick(int);" + mix(loop("a", "pick(i + 1)")), "--random 'pick(k)=0..k-1'"},
      {"check", "a.cpp", "namespace my { int pick(int, int); }" + mix(loop("a", "my::pick(0, i)")),
       "--random 'my::pick(lo,hi)=lo..hi'"},
      {"check", "a.c", "double unit(void);" + mix(loop("a", "unit() * (i + 1)")), "--random 'unit()=real'"},
      {"check", "a.c",
       "unsigned s = 1; int next(int k) { s = s * 69069 + 1; return s % k; }" + mix(loop("a", "next(i + 1)")),
       "--random 'next(k)=0..k-1'"},
      {"check", "a.c", library + "void mix(int *a) { int n = 5;" + fair + "}", "-n 5"},
      {"check", "a.c", library + "void mix(int *a, int *b, int n) {" + fair + loop("b", "rand() % (i + 1)") + "}",
       "--deck b"},
      {"count -n 3", "a.c", library + mix(fair) + "void stir(int *a, int n) {" + fair + "}", "--function mix:3"},
      {"check", "a.c", library + mix(fair) + "int main(void) { int a[] = {1, 2, 3, 4, 5}; srand(time(0)); mix(a, 4); }",
       "--function mix"},
      {"check", "a.cpp",
       "#include <vector>\n" + library + "void mix(std::vector<int> a) { int n = a.size();" + fair +
           "}\nint main() { srand(time(0)); mix({1, 2, 3}); }",
       "--deck a"},
  });
}

TEST_CASE("only a draw is offered to --random, and only a number to --set") {
  if (!std::filesystem::exists(std::filesystem::path(build_folder()) / "shuffleproof-c")) return;
  const Scratch scratch;
  const Finished finished = run({"check", scratch.write("a.cpp", R"(#include <stdlib.h>
struct Card { int id; Card(int id); };
void mix(Card *a, int n) { for (int i = 1; i < n; i++) { int j = rand() % (i + 1); Card t(a[i].id); a[i] = a[j]; a[j] = t; } })")});
  CHECK(contains(finished.out, "'Card::Card' is not defined"));
  CHECK_FALSE(contains(finished.out, "--random"));

  const Finished copied = run({"check", scratch.write("b.cpp", R"(#include <stdlib.h>
#include <vector>
void mix(std::vector<int> a) { int n = a.size(); for (int i = 1; i < n; i++) std::swap(a[i], a[rand() % (i + 1)]); })")});
  CHECK(contains(copied.out, "undecided"));
  CHECK_FALSE(contains(copied.out, "--set"));
}

TEST_CASE("advice on Python, Java and JavaScript leads to an answer") {
  const std::string python = "import random\ndef mix(a):\n    random.shuffle(a)\n";
  if (const Scratch scratch; run({"check", "-n", "2", scratch.write("a.py", python)}).status == 2) return;  // not built
  follow_advice({
      {"count -n 3", "a.py", python + "def stir(a):\n    random.shuffle(a)\n", "--function mix:2"},
      {"check -n 4", "a.py", "import random\ndef pick(a):\n    return random.sample(a, 2)\n", "--goal set"},
      {"check -n 4", "a.js",
       "function mix(a) { const b = [...a]; for (let i = 1; i < b.length; i++) {\n"
       "const j = Math.floor(Math.random() * (i + 1)); [b[i], b[j]] = [b[j], b[i]]; } }",
       "--deck b"},
  });
}

}  // namespace
}  // namespace shuffleproof::testing
