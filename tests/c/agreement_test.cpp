// The interpreter against the program language, and against the same code compiled for this machine.
#include <fmt/format.h>

#include <random>
#include <vector>

#include "tests/c/results.hpp"

namespace shuffleproof::testing {
namespace {

TEST_CASE("one shuffle has the same counts and paths in C, in C++ and in the program language") {
  struct Twin {
    const char* name;
    const char* loop;
  };
  const Scratch scratch;
  for (const Twin& twin : std::vector<Twin>{
           {"naive", "for (int i = 0; i < n; i++) { int j = BELOW(n); SWAP(i, j); }"},
           {"fisher-yates", "for (int i = n - 1; i > 0; i--) { int j = BELOW(i + 1); SWAP(i, j); }"},
           {"redraw", "for (int i = 0, j; i < n; i++) { do j = BELOW(n); while (j < i); SWAP(i, j); }"},
           {"random-pairs", "for (int k = 0; k < n; k++) { int i = BELOW(n), j = BELOW(n); SWAP(i, j); }"},
       }) {
    const std::string c = scratch.write("twin.c", fmt::format(R"(#include <stdlib.h>
#define BELOW(k) (rand() % (k))
#define SWAP(i, j) {{ int t = a[i]; a[i] = a[j]; a[j] = t; }}
void shuffle(int *a, int n) {{ {} }})",
                                                              twin.loop));
    const std::string cpp = scratch.write("twin.cpp", fmt::format(R"(#include <random>
#include <string>
#include <vector>
#define BELOW(k) std::uniform_int_distribution<int>(0, (k) - 1)(engine)
#define SWAP(i, j) std::swap(a[i], a[j])
void shuffle(std::vector<std::string>& a, std::mt19937& engine) {{ const int n = a.size(); {} }})",
                                                                  twin.loop));
    for (const char* command : {"count -n 4", "paths -n 3", "draws -n 5"}) {
      nlohmann::json results;
      for (const std::string& shuffle : {std::string(twin.name), c, cpp}) {
        nlohmann::json& result = results.emplace_back(result_of(fmt::format("{} {}", command, shuffle)));
        for (const char* key : {"shuffle", "subject", "covers", "call", "assumes", "allowance"}) result.erase(key);
      }
      INFO(std::string(twin.name), " ", std::string(command));
      CHECK(results[0] == results[1]);
      CHECK(results[0] == results[2]);
    }
    const nlohmann::json coarse = results_of(fmt::format("count -n 3 --rand-max 32767 {} {}", twin.name, c));
    CHECK(coarse[0]["counts"] == coarse[1]["counts"]);
  }
}

// Writes shuffles that never fault, from loops, branches, second arrays and arithmetic of several widths.
class Generator {
 public:
  explicit Generator(unsigned seed) : engine_(seed) {}

  std::string function(const std::string& name) {
    std::string body;
    for (int statements = 0; statements < 4; ++statements) body += "  " + statement(statements < 3) + "\n";
    return fmt::format(
        "void {}(short *a, int n) {{\n  unsigned char u = 200; long x = -3; short t = a[n - 1], b[4]; int i = 1, "
        "j;\n{}}}\n",
        name, body);
  }

 private:
  std::string one_of(const std::vector<std::string>& choices) { return choices[engine_() % choices.size()]; }

  std::string number(int depth) {
    if (depth == 0) return one_of({"u", "x", "i", "n", "7", "-5", "250", "3u", "(signed char)u"});
    const std::string left = number(depth - 1);
    const std::string right = number(depth - 1);
    return fmt::format(fmt::runtime(one_of({"({} + {})", "({} - {})", "((short){} * (signed char){})", "({} ^ {})",
                                            "({} / ({} | 1))", "({} % ({} | 1))", "({} >> ({} & 3))", "({} < {})",
                                            "({} && {})", "(long)({} * 0.37 - (float){})", "({} > 0 ? {} : 2)"})),
                       left, right);
  }

  std::string index(bool draws) {
    return draws ? one_of({"pick(n)", "pick(i % n + 1)", "(pick(2) + i) % n"}) : "(unsigned long)" + number(2) + " % n";
  }

  std::string statement(bool draws) {
    const std::string swap =
        one_of({"t = a[i]; a[i] = a[j]; a[j] = t;", "if (i != j) { a[i] ^= a[j]; a[j] ^= a[i]; a[i] ^= a[j]; }",
                "if (a[i] != a[j]) { a[i] += a[j]; a[j] = a[i] - a[j]; a[i] -= a[j]; }"});
    const std::string from = index(draws);
    const std::string to = index(false);
    const std::string value = number(2);
    return one_of({
        fmt::format("j = {}; i = {}; {}", from, to, swap),
        fmt::format("for (int k = 0; k < 2; k++) {{ j = {}; i = {}; u += j; {} }}", from, to, swap),
        fmt::format("x = {}; x += {}; u = x * 77;", value, from),
        fmt::format("j = {}; for (int k = 0; k < n; k++) b[(k + j) % n] = a[k]; i = {}; memcpy(a, b, n * sizeof *a);",
                    from, to),
        fmt::format("j = {}; t = a[j]; memmove(a + 1, a, j * sizeof *a); i = {}; a[0] = t;", from, to),
        fmt::format("j = {}; switch (j) {{ case 0: i = {}; case 2: {} break; default: x--; }}", from, to, swap),
        fmt::format("j = {}; if (a[j] > a[i]) {{ {} }}", from, swap),
    });
  }

  std::mt19937 engine_;
};

// For each line of input, which has a function's number and its draws, prints the order and any draws left over.
constexpr std::string_view native_driver = R"(
#include <stdio.h>
static int left;
int pick(int k) { int j = -1; if (left-- <= 0 || scanf("%d", &j) != 1 || j >= k) puts("wrong draw"); return j; }
int main(void) {
  for (int which; scanf("%d %d", &which, &left) == 2;) {
    short a[4] = {1, 2, 3, 4};
    all[which](a, 4);
    printf("%d %d %d %d, %d\n", a[0], a[1], a[2], a[3], left);
  }
})";

TEST_CASE("on generated shuffles, every path ends as the compiled code does") {
  constexpr unsigned seed = 1;
  constexpr int functions = 60;
  Generator generator(seed);
  std::string code = "#include <string.h>\nint pick(int k);\n";
  std::string names;
  for (int index = 0; index < functions; ++index) {
    code += generator.function(fmt::format("f{}", index));
    names += fmt::format("f{}, ", index);
  }
  const Scratch scratch;
  const std::string file = scratch.write("generated.c", code);
  const std::string driver =
      scratch.write("driver.c", fmt::format("{}void (*all[])(short *, int) = {{{}}};{}", code, names, native_driver));
  REQUIRE(
      shell(fmt::format("{} -w -fwrapv -ffp-contract=off {} -o {}", NATIVE_COMPILER, driver, scratch.path("native")))
          .status == 0);

  for (int index = 0; index < functions; ++index) {
    const nlohmann::json result =
        result_of(fmt::format("paths {} -n 4 --function f{} --deck a --random 'pick(k)=0..k-1'", file, index));
    INFO("seed ", seed, ", f", index, " in\n", code);
    REQUIRE_MESSAGE(result.contains("paths"), result.dump());
    std::string script;
    std::string expected;
    for (const nlohmann::json& path : result["paths"]) {
      script +=
          fmt::format("{} {} {}\n", index, path["draws"].size(), fmt::join(path["draws"].get<std::vector<int>>(), " "));
      expected += fmt::format("{}, 0\n", fmt::join(path["order"].get<std::vector<int>>(), " "));
    }
    CHECK(shell(scratch.path("native") + " < " + scratch.write("script", script)).out == expected);
  }
}

}  // namespace
}  // namespace shuffleproof::testing
