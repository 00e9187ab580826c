// The modelled calls and the arithmetic, against this machine's own libraries and against their manuals.
#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "tests/c/results.hpp"

namespace shuffleproof::testing {
namespace {

// The file is run natively to list some values, and then checked with that list built in: see cases/edges/see.h.
void compare_with_native(const std::string& name, const char* compiler) {
  const Scratch scratch;
  const std::string file = "tests/c/cases/edges/" + name;
  const Finished native = shell(fmt::format("{0} -w -fno-builtin -ffp-contract=off -DNATIVE {1} -lm -o {2} && {2}",
                                            compiler, file, scratch.path("native")));
  REQUIRE_MESSAGE(native.status == 0, native.err);
  REQUIRE(std::ranges::count(native.out, '\n') > 50);
  const auto result_with = [&](const std::string& values) {
    scratch.write("native_values.h", values);
    return result_of(fmt::format("check {} --function shuffle --deck a -I {}", file, scratch.folder()));
  };
  const nlohmann::json same = result_with(native.out);
  CHECK_MESSAGE(same["verdict"] == "uniform", same.dump());
  CHECK(result_with(native.out.substr(0, native.out.rfind(',')) + " + 1")["verdict"] == "faulty");
}

TEST_CASE("C's library and arithmetic give what they give natively") {
  compare_with_native("edges.c", NATIVE_COMPILER);
}

TEST_CASE("C++'s containers give what they give natively") { compare_with_native("edges.cpp", NATIVE_CPP_COMPILER); }

struct Example {
  const char* code;
  const char* verdict;
  const char* words = "";
};

void check_example(const Example& example, const std::string& arguments) {
  const nlohmann::json result = result_of("check " + arguments);
  INFO(std::string(example.code), "\n", result.dump());
  CHECK(result["verdict"] == example.verdict);
  CHECK(mentions(result, example.words));
}

TEST_CASE("what the manuals leave undefined") {
  const Scratch scratch;
  for (const Example& example : std::vector<Example>{
           {"char s[] = \"abc\"; strcpy(s, s + 1);", "faulty", "strcpy is given ranges that overlap"},
           {"char s[9] = \"abc\"; strcat(s, s);", "faulty", "strcat is given ranges that overlap"},
           {"char s[] = \"abc\"; strncpy(s, s + 1, 2);", "faulty", "strncpy is given ranges that overlap"},
           {"char s[9] = \"ab\"; snprintf(s, 9, \"%sc\", s);", "faulty", "snprintf is given ranges that overlap"},
           {"char s[9] = \"ab\"; sprintf(s + 2, \"%s\", s);", "faulty", "sprintf is given ranges that overlap"},
           {"char s[9] = \"ab\"; sprintf(s + 2, \"%.2s\", s);", "uniform"},
           {"char s[30]; sprintf(s, \"%ld\", -n);", "undecided", "does not fit its argument"},
           {"struct { unsigned used : 1; } flag; if (flag.used) return;", "faulty", "never set"},
           {"char s[] = \"a b\"; strxfrm(s, \" \", 2);", "undecided", "the library's 'strxfrm' is not modelled"},
           {"int k; printf(\"%'n\", &k);", "undecided", "%n"},
           {"if (__builtin_clz(n - n) == 32) return;", "undecided", "zeros of 0"},
           {"int k = 1 << 32; if (k) return;", "undecided", "C leaves this undefined"},
           {"abs(-2147483647 - n / n);", "uniform", "overflows wraps"},
           {"long double x = 1; if (__builtin_fabsl(x) > 2) return;", "undecided", "not modelled"},
           {"if (!setlocale(LC_ALL, \"\")) return;", "undecided", "outside the file"},
       }) {
    const std::string text = fmt::format(
        "#include <locale.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
        "void shuffle(int *a, int n) {{\n{}{}}}\n",
        example.code, fair_loop);
    check_example(example, "-n 3 --deck a " + scratch.write("example.c", text));
  }
}

TEST_CASE("the clock, the process and the system's random bytes") {
  const Scratch scratch;
  for (const Example& example : std::vector<Example>{
           {"struct timespec now; if (timespec_get(&now, TIME_UTC) != TIME_UTC) return;", "uniform"},
           {"struct timespec now; if (timespec_get(&now, TIME_UTC)) return;", "undecided", "shuffle"},
           {"struct timeval now; struct timezone zone; gettimeofday(&now, &zone); int west = zone.tz_minuteswest;",
            "uniform"},
           {"unsigned words[64]; if (getentropy(words, sizeof words) != 0) return;", "uniform"},
           {"unsigned words[65]; if (getentropy(words, sizeof words) != -1) return;", "uniform"},
           {"srand(getpid());", "faulty", "the same seed again"},
           {"srand(getpid() ^ time(0));", "faulty", "twice in one second"},
           {"static int is_seeded; if (!is_seeded) srand(getpid()); is_seeded = 1;", "uniform"},
       }) {
    const std::string text = fmt::format(
        "#include <stdlib.h>\n#include <sys/time.h>\n#include <time.h>\n#include <unistd.h>\n"
        "void shuffle(int *a, int n) {{\n{}{}}}\n",
        example.code, fair_loop);
    check_example(example, "-n 3 --deck a " + scratch.write("example.c", text));
  }
}

TEST_CASE("a mask on a draw, and the arguments of a declared draw") {
  const Scratch scratch;
  for (const Example& example : std::vector<Example>{
           {"j = rand() & i", "biased"},
           {"do j = (rand() & 0x700) >> 8; while (j > i)", "uniform"},
           {"j = narrow(-i, 0) + i", "uniform"},
           {"j = wide(0, -1u) % (i + 1)", "uniform"},
       }) {
    const std::string text = fmt::format(R"(#include <stdlib.h>
short narrow(short lo, short hi) {{ return lo; }}
unsigned wide(unsigned lo, unsigned hi) {{ return lo; }}
void shuffle(int *a, int n) {{
  for (int i = n - 1, j, t; i > 0; i--) {{ {}; t = a[i], a[i] = a[j], a[j] = t; }}
}})",
                                         example.code);
    check_example(example,
                  "-n 7 --random 'narrow(a,b)=a..b' --random 'wide(a,b)=a..b' " + scratch.write("example.c", text));
  }
}

TEST_CASE("engines that may or may not repeat their draws") {
  const Scratch scratch;
  for (const Example& example : std::vector<Example>{
           {"minstd_rand &g = first, &h = second;", "faulty", "default seed"},
           {"static int calls; minstd_rand g, &h = g; g.discard(99 * calls++);", "undecided"},
           {"minstd_rand g, &h = g; g.discard(99);", "undecided", "more than once"},
           {"minstd_rand g(random_device{}()), h = g; h.discard(99);", "undecided", "more than once"},
           {"ranlux24 g, &h = g; g = ranlux24(random_device{}()); g.discard(700000);", "uniform"},
       }) {
    const std::string text = fmt::format(R"(#include <random>
using namespace std;
minstd_rand first, second;
void mix(int *a, int n) {{
  {}
  for (int i = n - 1; i > 0; i--) swap(a[i], a[(i % 2 ? g : h)() % (i + 1)]);
}})",
                                         example.code);
    check_example(example, "-n 4 " + scratch.write("example.cpp", text));
  }
}

TEST_CASE("one value that seeds twice, in main or in the shuffle") {
  struct Seeding {
    const char* in_main;
    const char* in_shuffle;  // on each turn
    const char* verdict = "undecided";
  };
  const Scratch scratch;
  for (const Seeding& seeding : std::vector<Seeding>{
           {"s = fresh(); g.seed(s); h.seed(s);", ""},
           {"s = fresh(); g.seed(s); h.seed(long(int(s)));", ""},
           {"seed_seq words{fresh(), fresh()}; g.seed(words); h.seed(words);", ""},
           {"s = argc; g.seed(s); h.seed(s);", ""},
           {"s = getchar(); g.seed(s); h.seed(s);", ""},
           {"s = fresh(); g.seed(s);", "static minstd_rand& once = h = minstd_rand(s);"},
           {"g.seed(time(0));", "static minstd_rand& once = h = minstd_rand(time(0));"},
           {"", "if (i == n - 1) { unsigned t = fresh(); g.seed(t); fresh(); h.seed(t); }"},
           {"s = fresh(); g.seed(s); h.seed(fresh());", "if (i == 1 && h() % 64 == 5) g.seed(s);", "faulty"},
           {"half = fresh(); g.seed(half); h.seed(time(0));", "if (i == 1 && h() % 64 == 5) g.seed(half);", "faulty"},
           {"h.seed(fresh());",
            "static minstd_rand& once = g = minstd_rand(7); if (i == 1 && h() % 64 == 5) g.seed(7);", "faulty"},
           {"s = fresh(); g.seed(fresh()); h.seed(s);", "", "uniform"},
           {"s = fresh(); g.seed(s); h.seed(s ^ fresh());", ""},
           {"s = fresh(); g.seed(s); g.seed(s); h.seed(time(0));", "", "uniform"},
           {"s = fresh(); g.seed(fresh());", "static minstd_rand& once = h = minstd_rand(s);", "uniform"},
       }) {
    const std::string text = fmt::format(R"(#include <cstdio>
#include <ctime>
#include <random>
using namespace std;
minstd_rand g, h;
unsigned s;
unsigned short half;
unsigned fresh() {{ return random_device{{}}(); }}
void mix(int *a, int n) {{
  for (int i = n - 1; i > 0; i--) {{ {} swap(a[i], a[(i % 2 ? g : h)() % (i + 1)]); }}
}}
int main(int argc, char**) {{ int a[] = {{1, 2, 3, 4}}; {} mix(a, 4); }})",
                                         seeding.in_shuffle, seeding.in_main);
    const bool is_uniform = std::string(seeding.verdict) == "uniform";
    check_example({text.c_str(), seeding.verdict, is_uniform ? "" : "seed"}, scratch.write("example.cpp", text));
  }
}

TEST_CASE("a shuffle in main that seeds as it goes") {
  const Scratch scratch;
  for (const Example& example : std::vector<Example>{
           {"if (i == 2) srand(time(0));", "faulty", "has not been seeded"},
           {"if (i == 3) srand(time(0)); if (i == 1 && rand() % 64 == 5) srand(7);", "faulty", "constant"},
           {"srand(time(0));", "faulty", "twice in one second"},
           {"if (i == 3) srand(7), srand(time(0));", "uniform"},
       }) {
    const std::string text = fmt::format(R"(#include <stdlib.h>
#include <time.h>
int main(void) {{
  int a[] = {{1, 2, 3, 4}};
  for (int i = 3, j, t; i > 0; i--) {{ {} j = rand() % (i + 1), t = a[i], a[i] = a[j], a[j] = t; }}
}})",
                                         example.code);
    check_example(example, scratch.write("example.c", text));
  }
}

TEST_CASE("streams, and a set that is ordered by a coin") {
  const Scratch scratch;
  for (const Example& example : std::vector<Example>{
           {"ostringstream o; o << hex << a[0] << endl; string s = o.str(); o.str(\"\"); cout << s;", "uniform"},
           {"cout.fill('0'); cin.clear(); timespec wait{}; if (nanosleep(&wait, nullptr) != 0) return;", "uniform"},
           {"stringstream o; o << n; if (o.str() == \"3\") return;", "undecided", "stored input"},
           {"char key = 0; cin.get(key); if (key == 'q') return;", "undecided", "depends on the input"},
           {"cout << +[](ostream& out) -> ostream& { exit(1); };", "undecided", "manipulator"},
           {"auto coin = [](int, int) { return rand() % 2 == 0; }; set<int, decltype(coin)> s({1, 2}, coin);",
            "undecided", "within a set"},
       }) {
    const std::string text = fmt::format(
        "#include <ctime>\n#include <iostream>\n#include <set>\n#include <sstream>\nusing namespace std;\n"
        "void mix(int *a, int n) {{\n{}{}}}\n",
        example.code, fair_loop);
    check_example(example, "-n 3 --function mix --deck a " + scratch.write("example.cpp", text));
  }
}

TEST_CASE("a field of a card that is not known is not left out of it") {
  const Scratch scratch;
  const Example example{R"(#include <stdio.h>
#include <stdlib.h>
#include <time.h>
struct { int rank, suit; } a[4];
int main(void) {
  srand(time(0));
  for (int i = 0; i < 4; i++) a[i].rank = i, a[i].suit = getchar();
  for (int i = 3, j, t; i > 0; i--) j = rand() % (i + 1), t = a[i].rank, a[i].rank = a[j].rank, a[j].rank = t;
})",
                        "faulty", "a = the cards (made up)"};
  check_example(example, scratch.write("example.c", example.code));
}

}  // namespace
}  // namespace shuffleproof::testing
