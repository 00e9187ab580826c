// C and C++ as it comes: in several files, without its headers, or for another compiler.
#include <fmt/core.h>

#include <map>

#include "support/limits.hpp"
#include "tests/c/results.hpp"

namespace shuffleproof::testing {
namespace {

struct Layout {
  const char* title;
  std::map<std::string, std::string> files;
  const char* arguments;  // relative to the files
  const char* verdict;
  const char* words = "";  // somewhere in the result
};

// A verdict's certificate must also verify once the files have gone.
void check_layouts(const std::vector<Layout>& layouts) {
  for (const Layout& layout : layouts) {
    const Scratch scratch;
    for (const auto& [path, text] : layout.files) scratch.write("files/" + path, text);
    const std::string proof = scratch.path("proof.json");
    const Finished checked = shell(fmt::format("cd {} && shuffleproof check {} --format json --certificate {}",
                                               scratch.path("files"), layout.arguments, proof));
    INFO(std::string(layout.title), "\n", checked.out, checked.err);
    const nlohmann::json result = nlohmann::json::parse(checked.out).at(0);
    CHECK(result["verdict"] == layout.verdict);
    CHECK(mentions(result, layout.words));
    if (result["verdict"] == "undecided" || result["verdict"] == "error") continue;
    const Finished verified = shell(fmt::format("rm -r {} && shuffleproof verify {}", scratch.path("files"), proof));
    CHECK_MESSAGE(verified.status == 0, verified.out, verified.err);
  }
}

const std::string picking_shuffle = R"(void shuffle(int *a, int n) {
  for (int i = n - 1; i > 0; i--) { int j = pick(i + 1), t = a[i]; a[i] = a[j]; a[j] = t; }
}
)";
const std::string shared_header = "#pragma once\nint pick(int k);\nvoid shuffle(int *a, int n);\n";
const std::string include_it = "#include <stdlib.h>\n#include <time.h>\n#include \"deck.h\"\n";
const std::string fair_pick = "int pick(int k) { return rand() % k; }\n";
const std::string short_pick = "int pick(int k) { return rand() % (k - 1); }\n";

std::string main_with(const std::string& seeding) {
  return "int main(void) { int a[] = {1, 2, 3, 4}; " + seeding + " shuffle(a, 4); }\n";
}

TEST_CASE("the sources that a call needs are linked") {
  const std::string seeded_main = main_with("srand(time(0));");
  const std::string other_program = "int main(void) {}" + std::string(1000, '\n');
  const std::string on_click = "void click(int *a) { shuffle(a, 4); }\n";
  const auto project = [&](std::map<std::string, std::string> more) {
    more.insert(
        {{"deck.h", shared_header}, {"deck.c", include_it + picking_shuffle}, {"pick.c", include_it + fair_pick}});
    return more;
  };
  check_layouts({
      {"a helper", project({}), "deck.c -n 4", "uniform", "linked with pick.c"},
      {"a main", project({{"main.c", include_it + seeded_main}}), "deck.c", "uniform", "of main.c"},
      {"a main that never seeds", project({{"main.c", include_it + main_with("")}}), "deck.c", "faulty"},
      {"a poor seed is shown in its own file", project({{"main.c", include_it + main_with("srand(1);")}}), "deck.c",
       "faulty", "in main.c, the generator has a constant"},
      {"the main is named", project({{"main.c", include_it + seeded_main}}), "main.c", "uniform",
       "shuffle() of deck.c"},
      {"the larger of two mains",
       project({{"game.c", include_it + seeded_main}, {"demo.c", include_it + main_with("")}}), "deck.c", "uniform",
       "of game.c"},
      {"or the one that the makefile builds",
       project({{"game.c", include_it + main_with("")},
                {"demo.c", include_it + seeded_main},
                {"makefile", "game: game.o deck.o pick.o\n"}}),
       "deck.c", "faulty", "of game.c"},
      {"but not its test",
       project({{"game.c", include_it + main_with("")},
                {"test_deck.c", include_it + seeded_main},
                {"makefile", "game: game.o deck.o pick.o\ntest: test_deck.o deck.o pick.o\n"}}),
       "deck.c", "faulty", "of game.c"},
      {"Visual Studio's name for main",
       project(
           {{"game.c", include_it + "int _tmain(int argc, _TCHAR *argv[]) { int a[] = {1, 2, 3}; shuffle(a, 3); }"}}),
       "deck.c", "faulty", "of game.c"},
      {"or the one that is named main",
       project({{"tests.c", include_it + seeded_main}, {"main.c", include_it + main_with("")}}), "deck.c", "faulty",
       "of main.c"},
      {"unless it never shuffles",
       project({{"deck.c", include_it + picking_shuffle + "int size(void) { return 4; }"},
                {"game.c", include_it + main_with("")},
                {"test.c",
                 include_it + "int size(void);\nint main(void) { return size() + size() + size() + size() - 16; }"}}),
       "deck.c", "faulty", "of game.c"},
      {"a main that includes a source which does not compile alone",
       {{"deck.c", "void shuffle(Card *a, int n) {" + fair_loop + "}"},
        {"main.c", "#include <stdlib.h>\ntypedef int Card;\n#include \"deck.c\"\n" + main_with("")}},
       "deck.c",
       "faulty",
       "of main.c"},
      {"and never calls it, beside another main",
       {{"deck.c", "void shuffle(Card *a, int n) {" + fair_loop + "}"},
        {"game.c", "#include <stdlib.h>\ntypedef int Card;\n#include \"deck.c\"\nint main(void) {}"},
        {"main.c", other_program}},
       "deck.c -n 4",
       "uniform"},
      {"a main that includes the header which is named",
       {{"deck.h", fair_function}, {"main.c", include_it + main_with("")}},
       "deck.h",
       "faulty",
       "of main.c"},
      {"a main that reaches it only through a window",
       project(
           {{"main.c", include_it + "#include <window.h>\n" + on_click + "int main(void) { Window w = {click}; }"}}),
       "deck.c -n 4", "undecided", "cannot be shown to vary"},
      {"and that seeds",
       project({{"main.c", include_it + "#include <window.h>\n" + on_click +
                               "int main(void) { srand(time(0));\nWindow w = {click}; }"}}),
       "deck.c -n 4", "uniform"},
      {"and that seeds from a setting",
       project({{"main.c", include_it + "#include <window.h>\n" + on_click +
                               "void new_game(int seed) { srand(seed); }\nint main(void) { Window w = {click}; }"}}),
       "deck.c -n 4", "undecided", "cannot be shown to vary"},
      {"a main with its own prototype",
       {{"deck.c", fair_function}, {"main.c", "void shuffle(int *, int);\n" + main_with("")}},
       "deck.c",
       "faulty",
       "of main.c"},
      {"a main among larger programs",
       project({{"main.c", include_it + main_with("")},
                {"a.c", other_program},
                {"b.c", other_program},
                {"c.c", other_program}}),
       "deck.c", "faulty", "of main.c"},
      {"of several that include it, the one that calls it",
       {{"deck.h", fair_function}, {"a.c", include_it + other_program}, {"b.c", include_it + main_with("")}},
       "deck.h",
       "faulty",
       "of b.c"},
      {"C++ under a name of C",
       {{"deck.c", "#include <stdlib.h>\nstruct Deck { int a[4]; };\nvoid shuffle(Deck &d) { int *a = d.a, n = 4;" +
                       fair_loop + "}"}},
       "deck.c",
       "uniform"},
      {"a copy of a large library",
       {{"deck.c", "#include <stdlib.h>\n#include <big/big.h>\n" + fair_function},
        {"big/big.h", std::string(limits::source_bytes, '\n')}},
       "deck.c -n 4",
       "uniform",
       "Not found: big/big.h"},
      {"and a header of the project's own in angle brackets",
       {{"deck.c", "#include <big/big.h>\n#include <game/deck.h>\nvoid shuffle(Card *a, int n) {" + fair_loop + "}"},
        {"game/deck.h", "#include <stdlib.h>\ntypedef int Card;\n"},
        {"big/big.h", std::string(limits::source_bytes, '\n')}},
       "deck.c -n 4",
       "uniform"},
      {"the seed is given in another file",
       project({{"main.c", include_it + "void start(void);\n" + main_with("start();")},
                {"start.c", include_it + "void start(void) { srand(time(0)); }"}}),
       "deck.c", "uniform"},
      {"or in one that is not there", project({{"main.c", include_it + "void start(void);\n" + main_with("start();")}}),
       "deck.c", "undecided"},
      {"a prototype in place of a header",
       {{"deck.c", "int pick(int);\n" + picking_shuffle}, {"pick.c", "int rand(void);\n" + short_pick}},
       "deck.c -n 4",
       "biased"},
      {"a rand of the project's own", project({{"rand.c", include_it + "int rand(void) { return 4; }"}}), "deck.c -n 4",
       "undecided"},
  });
}

TEST_CASE("a deck behind an opaque type is found") {
  const std::string header = "typedef struct Pile Pile;\nPile *new_pile(void);\nint *card_at(Pile *p, int i);\n";
  const std::string pile = R"(struct Pile { int cards[4]; };
Pile *new_pile(void) { Pile *p = malloc(sizeof *p); for (int i = 0; i < 4; i++) p->cards[i] = i + 1; return p; }
int *card_at(Pile *p, int i) { return &p->cards[i]; }
)";
  const std::string game = R"(void mix(Pile *p) {
  for (int i = 3; i > 0; i--) { int *a = card_at(p, i), *b = card_at(p, rand() % BOUND), t = *a; *a = *b; *b = t; }
}
int main(void) { srand(time(0)); mix(new_pile()); }
)";
  const std::map<std::string, std::string> files{
      {"deck.h", header}, {"pile.c", include_it + pile}, {"game.c", include_it + game}};
  check_layouts({{"fair", files, "game.c -D 'BOUND=(i+1)'", "uniform", "p.cards"},
                 {"naive", files, "game.c -D BOUND=4", "biased", "p.cards"}});
}

TEST_CASE("a function that is fair on fewer cards says nothing for a program with thousands") {
  const std::string command = "check tests/c/cases/decks/sorts_thousands.c";
  CHECK(result_of(command)["verdict"] == "undecided");
  const nlohmann::json alone = result_of(command + " --function mix");
  CHECK(alone["verdict"] == "uniform");
  CHECK(alone["out_of_reach"] == "5000");
}

TEST_CASE("a function that shuffles again does not only call the other") {
  const std::string first =
      "void stir(int *a, int n) { for (int i = 0; i < n; i++) { int j = rand() % n, t = a[i]; a[i] = a[j]; a[j] = t; } "
      "}\n";
  const std::string second =
      "void shuffle(int *a, int n) { stir(a, n);\n for (int i = 1; i < n; i++) { int j = rand() % (i + 1), t = a[i]; "
      "a[i] = a[j]; a[j] = t; } }\n";
  check_layouts({{"two passes",
                  {{"deck.h", shared_header}, {"a.c", include_it + first + second + main_with("srand(time(0));")}},
                  "a.c",
                  "uniform"}});
}

TEST_CASE("a neighbour's file supplies nothing") {
  const std::string alone = "int pick(int);\n" + picking_shuffle;
  const std::string library = "#include <stdlib.h>\n";
  check_layouts({
      {"rivals",
       {{"deck.h", shared_header},
        {"deck.c", include_it + picking_shuffle},
        {"a.c", include_it + fair_pick},
        {"b.c", include_it + short_pick}},
       "deck.c",
       "undecided",
       "'pick' is not defined"},
      {"another shuffle", {{"01.c", alone}, {"02.c", library + fair_pick + picking_shuffle}}, "01.c", "undecided"},
      {"under another name",
       {{"01.c", alone}, {"02.c", library + fair_pick + "void mix(int *a) { a[pick(2)] = 0; }"}},
       "01.c",
       "undecided"},
      {"another folder",
       {{"01/deck.c", include_it + picking_shuffle},
        {"02/deck.h", shared_header},
        {"02/pick.c", include_it + fair_pick}},
       "01/deck.c",
       "undecided"},
      {"a program that lacks its own shuffle",
       {{"alice.c", fair_function}, {"bob.c", "void shuffle(int *, int);\n" + main_with("")}},
       "alice.c -n 4",
       "uniform"},
      {"nor does it show how often a seed is given",
       {{"mix.c", "#include <time.h>\nvoid mix(int *a, int n) { srand(time(0));" + fair_loop +
                      "}\nvoid shuffle(int *a, int n) { mix(a, n); }"},
        {"game.c", "void shuffle(int *, int);\n" + main_with("")}},
       "mix.c",
       "undecided",
       "more than once"},
      {"unless a makefile ties the two",
       {{"mix.c", fair_function},
        {"game.c", "void shuffle(int *, int);\n" + main_with("")},
        {"Makefile", "game: game.o mix.o\n"}},
       "mix.c",
       "faulty",
       "has not been seeded"},
      {"a main that may be another's",
       {{"deck.h", shared_header},
        {"01.c", include_it + fair_function},
        {"02.c", include_it + fair_function},
        {"main.c", include_it + main_with("")}},
       "01.c -n 4",
       "uniform"},
  });
}

TEST_CASE("headers are found wherever the project keeps them") {
  const std::string bound = "#define BOUND (i + 1)\n";
  const auto including = [](const std::string& operand) {
    return "#include <stdlib.h>\n#include " + operand +
           "\nvoid shuffle(int *a, int n) { for (int i = 1; i < n; i++) { int j = rand() % BOUND, t = a[i]; a[i] = "
           "a[j]; a[j] = t; } }";
  };
  std::string many_times;
  for (int count = 0; count < 40; ++count) many_times += "#include \"large.h\"\n";
  std::string utf16 = "\xFF\xFE";
  for (const char letter : "// Visual Studio\r\n" + bound) utf16 += {letter, '\0'};
  check_layouts({
      {"far below", {{"a.c", including("<lib/bound.h>")}, {"third/party/lib/bound.h", bound}}, "a.c -n 4", "uniform"},
      {"as Windows spells it",
       {{"src/a.c", including(R"("..\Inc\BOUND.H")")}, {"inc/bound.h", bound}},
       "src/a.c -n 4",
       "uniform"},
      {"beside it, though its path leads elsewhere",
       {{"a.c", including("\"../headers/bound.h\"")}, {"bound.h", bound}},
       "a.c -n 4",
       "uniform"},
      {"by a makefile",
       {{"Makefile", "a: code/a.c\n"}, {"code/a.c", including("\"bound.h\"")}, {"defs/bound.h", bound}},
       "code/a.c -n 4",
       "uniform"},
      {"the nearest",
       {{"a.c", including("\"bound.h\"")}, {"x/bound.h", bound}, {"x/old/bound.h", "#define BOUND i\n"}},
       "a.c -n 4",
       "uniform"},
      {"the include folder comes before an old copy",
       {{"src/a.c", including("\"bound.h\"")}, {"include/bound.h", bound}, {"src/old/bound.h", "#define BOUND i\n"}},
       "src/a.c -n 4",
       "uniform"},
      {"in the folder of another program",
       {{"01.c", including("\"bound.h\"")}, {"02/bound.h", bound}, {"02/a.c", "int main(void) {}\n"}},
       "01.c -n 4",
       "undecided"},
      {"named by a macro",
       {{"a.c", "#define NAME \"x/bound.h\"\n" + including("NAME")}, {"x/bound.h", bound}},
       "a.c -n 4",
       "uniform"},
      {"asked for, and there",
       {{"a.c", "#if __has_include(\"x/short.h\")\n#include \"x/short.h\"\n#else\n" + bound + "#endif\n" +
                    including("<time.h>")},
        {"x/short.h", "#define BOUND i\n"}},
       "a.c -n 4",
       "biased"},
      {"asked for, and not there",
       {{"a.c", "#if __has_include(<no/such.h>)\n#include <no/such.h>\n" + bound + "#else\n#define BOUND i\n#endif\n" +
                    including("<time.h>")}},
       "a.c -n 4",
       "biased"},
      {"two as near",
       {{"a.c", including("\"bound.h\"")}, {"x/bound.h", bound}, {"y/bound.h", "#define BOUND i\n"}},
       "a.c -n 4",
       "undecided",
       "-I"},
      {"in UTF-16 and Latin-1",
       {{"a.c", "// na\xEFve\r\n" + including("\"bound.h\"")}, {"bound.h", utf16}},
       "a.c -n 4",
       "uniform"},
      {"with the line ends of an old Mac",
       {{"a.c", "// A comment\r" + including("\"bound.h\"")}, {"bound.h", "// Another\r" + bound}},
       "a.c -n 4",
       "uniform"},
      {"a guarded header counts once",
       {{"a.c", many_times + fair_file},
        {"large.h", "#ifndef L\n#define L\n//" + std::string(100'000, 'x') + "\n#endif\n"}},
       "a.c -n 4",
       "uniform"},
      {"a header named as the library's", {{"a.c", fair_file}, {"x/Stdlib.h", "#error"}}, "a.c -n 4", "uniform"},
  });
}

TEST_CASE("a missing header matters only if the call needs it") {
  const auto with = [](const char* name, const std::string& text) {
    return std::map<std::string, std::string>{{name, text}};
  };
  const std::string windows = "#include <stdlib.h>\n#include <time.h>\n#include <windows.h>\n";
  check_layouts({
      {"other functions",
       with("a.cpp", windows + "HANDLE out;\nvoid colour(WORD c) { Set(out, c); }\nvoid show() { colour(1); }\n" +
                         fair_function),
       "a.cpp -n 4", "uniform", "Left out, as it could not be compiled: line 4, line 5, line 6"},
      {"the end of main",
       with("a.cpp",
            windows + "int main() { srand(time(0)); int n = 4, a[] = {1, 2, 3, 4};" + fair_loop + "Sleep(9); }"),
       "a.cpp", "uniform", "Not found: windows.h"},
      {"members and bases",
       with("a.cpp",
            "#include <stdlib.h>\n#include <QObject>\nclass Deck : public QObject {\n Q_OBJECT\n public:\n QString "
            "name;\n"
            "void shuffle(int *a, int n) {" +
                fair_loop + "}\n public slots:\n void draw(QPainter& p) {} };"),
       "a.cpp -n 4", "uniform"},
      {"one case of a switch",
       with("a.cpp",
            windows + "void shuffle(int *a, int n) { switch (n) { case 4: SPOIL(a); break; }" + fair_loop + "}"),
       "a.cpp -n 4", "undecided", "'windows.h'"},
      {"an overload that could not be read",
       with("a.cpp", windows +
                         "void put(DWORD& to, int) { to = 0; }\ntemplate <class T> void put(T&, int) {}\n"
                         "void shuffle(int *a, int n) { put(a[0], 1);" +
                         fair_loop + "}"),
       "a.cpp -n 4", "undecided"},
      {"a switch of the project's",
       with("a.c",
            "#include \"config.h\"\n#ifndef EXTRA\n#define EXTRA 1\n#endif\n#define pick(k) (rand() % (k - 1 + "
            "EXTRA))\n" +
                picking_shuffle),
       "a.c -n 4", "undecided", "macro 'EXTRA'"},
      {"stdafx.h", with("a.cpp", "#include \"stdafx.h\"\n" + fair_function), "a.cpp -n 4", "uniform"},
      {"a mistake, with no header missing", with("a.c", fair_file + "int main(void) { return typo; }"), "a.c", "error",
       "does not compile"},
  });
}

TEST_CASE("code for an online judge, or for another compiler") {
  const auto with = [](const char* name, const std::string& text) {
    return std::map<std::string, std::string>{{name, text}};
  };
  const std::string vector_loop = "for (int i = 1; i < (int)a.size(); i++) swap(a[i], a[rand() % (i + 1)]);";
  check_layouts({
      {"a letter of two bytes",
       with("a.c", fair_file + "int is_ace(int c) { return c == '\u00e4' || c == L'\u00e4'; }"), "a.c -n 4", "uniform"},
      {"types that the judge supplies",
       with("a.cpp",
            "class Solution { public:\n int first(ListNode* l) { return l->val; }\n int top(TreeNode* t) { return "
            "t->val; }\n"
            "void shuffle(vector<int>& a) {" +
                vector_loop + "} };"),
       "a.cpp -n 4", "uniform"},
      {"a template that nothing uses",
       with("a.cpp",
            "#include <bits/stdc++.h>\nusing namespace std;\nnamespace my { template <class T> void show(T x) { cout "
            "<< x; }\n"
            "template <class T> void mix(vector<T>& a) {" +
                vector_loop + "} }"),
       "a.cpp -n 4", "uniform", "my::mix"},
      {"a template on pointers",
       with("a.hpp",
            "#include <algorithm>\ntemplate <class T> void mix(T** a, int n) {"
            "for (int i = 1; i < n; i++) std::swap(a[i], a[rand() % (i + 1)]); }"),
       "a.hpp -n 4", "uniform"},
      {"a template on a list",
       with("a.hpp",
            "#include <algorithm>\n#include <list>\n#include <vector>\ntemplate <class T> void mix(std::list<T>& l) {"
            "std::vector<T> v(l.begin(), l.end()); std::random_shuffle(v.begin(), v.end()); l.assign(v.begin(), "
            "v.end()); }"),
       "a.hpp -n 4", "uniform"},
      {"a header of a newer standard",
       with("a.cpp",
            "#include <vector>\n#include <not_out_yet>\nvoid mix(std::vector<int>& a) { if (a.empty()) return;"
            "for (int i = 1; i < std::ssize(a); i++) std::swap(a[i], a[rand() % (i + 1)]); }"),
       "a.cpp -n 4", "uniform"},
      {"a class template",
       with("a.h", "#include <stdlib.h>\ntemplate <class T> struct Pile { T a[5]; void mix() { int n = 5;" + fair_loop +
                       "} };"),
       "a.h", "uniform"},
      {"a label before a declaration",
       with("a.c", fair_file + "void f(int k) { switch (k) { case 1: int x = 0; default: } }"), "a.c -n 4", "uniform"},
      {"a main with no type, __int64 and gets",
       with("a.cpp", "#include <time.h>\n" + fair_file +
                         "main() { __int64 now = time(0); srand(now); int a[] = {1, 2, 3, 4};\n"
                         "shuffle(a, 4); char line[9]; gets(line); }"),
       "a.cpp", "uniform"},
      {"__declspec", with("a.cpp", "class __declspec(dllexport) Table {};\n" + fair_file), "a.cpp -n 4", "uniform"},
      {"getpid without its header",
       with("a.cpp", "#include <time.h>\n" + fair_file + main_with("srand(time(0) + getpid());")), "a.cpp", "uniform"},
      {"a member that is declared with its class's name",
       with("a.cpp", "#include <stdlib.h>\nstruct Deck { void Deck::mix(int *a, int n) {" + fair_loop + "} };"),
       "a.cpp -n 4", "uniform"},
      {"void main, and an array of zeros",
       with("a.cpp",
            "#include <stdio.h>\n#include <time.h>\n" + fair_file +
                "void main() { srand(time(0)); int n = 4; int a[n] = {0};\n for (int i = 1; i < n; i++) a[i] = i;\n"
                "shuffle(a, n); scanf_s(\"%d\", &n); }"),
       "a.cpp", "uniform"},
  });
}

TEST_CASE("no answer tells whether a file outside the project exists") {
  const Scratch scratch;
  const std::string outside = scratch.path("answers.h");
  const std::string file = scratch.write(
      "own/a.c", fmt::format("#if __has_include(\"{0}\") || __has_include(<../..{0}>)\n#error found\n#endif\n"
                             "#include \"{0}\"\n#include \"../answers.h\"\n{1}",
                             outside, fair_file));
  const nlohmann::json absent = result_of("check -n 3 " + file);
  scratch.write("answers.h", "#error THE_SECRET\n");
  CHECK(absent["verdict"] == "uniform");
  CHECK(result_of("check -n 3 " + file) == absent);
}

TEST_CASE("a precompiled header adds no name to a file") {
  const Scratch scratch;
  const std::string head = "#include <vector>\n#include <stdlib.h>\nusing namespace std;\n";
  // Had <numeric> been read, its iota would be the better match, and the call would not compile.
  const std::string own_iota =
      head + "void iota(long, long, long) {}\nvoid shuffle(int *a, int n) { iota(1, 2, 3);" + fair_loop + "}";
  std::string files;
  const std::string plain = "#include <random>\n" + head + fair_function;
  for (const char* name : {"1.cpp", "2.cpp"}) files += " " + scratch.write(name, plain);
  for (const char* name : {"3.cpp", "4.cpp", "5.cpp"}) files += " " + scratch.write(name, own_iota);
  const nlohmann::json results = results_of("check -n 3 --threads 1" + files);
  CHECK(results.size() == 5);
  for (const nlohmann::json& result : results) CHECK_MESSAGE(result["verdict"] == "uniform", result.dump());
}

}  // namespace
}  // namespace shuffleproof::testing
