// Which of a submission's shuffles is judged, and what the student is told of it.
#include "tests/grading/classroom.hpp"

namespace shuffleproof::testing {
namespace {

TEST_CASE("the example class gets its grades, with or without options") {
  for (const std::string options : {"--function shuffle -n 2..6", "-n 4"}) {
    const Grades grades = grades_in(shell("shuffleproof grade examples/class --format json " + options));
    std::string verdicts;
    for (const auto& [name, row] : grades) verdicts += row.verdict + " ";
    CHECK(verdicts == "uniform biased biased uniform biased uniform faulty error error error undecided biased ");
    CHECK(grades.at("student-02").file == "src/deck.c");
    CHECK(grades.at("student-07").function == "mix");
    CHECK(contains(grades.at("student-07").feedback, "line 6"));
    CHECK(contains(grades.at("student-10.py").feedback, "has an error on line"));
  }
}

TEST_CASE("tests, builds and old copies do not stand in for a student's own shuffle") {
  const Classroom room;
  for (const char* other : {"tests/helpers.py", "test_deck.py", "DeckTest.py", "build/deck.py", "starter/deck.py"}) {
    room.hand_in(std::string("fair/") + other, naive_python);
    room.hand_in(std::string("naive/") + other, fair_python);
    room.hand_in(std::string("stub/") + other, fair_python);
  }
  room.hand_in("fair/deck.py", fair_python);
  room.hand_in("naive/deck.py", naive_python);
  room.hand_in("stub/deck.py", "def shuffle(a):\n    pass\n");
  room.hand_in("only-a-test/test.py", fair_python);
  room.hand_in("only-tests/README.md", "Write deck.py");
  room.hand_in("only-tests/tests/reference.py", fair_python);
  room.hand_in("wrapped/test/deck.py", fair_python);
  for (const char* arguments : {"class", "class --function shuffle"}) {
    CHECK(verdicts_of(room.grade(arguments)) ==
          "fair=uniform naive=biased only-a-test=uniform only-tests=undecided stub=undecided wrapped=uniform");
  }
}

TEST_CASE("nobody gets marks for the shuffle of a test or a library") {
  const Classroom room;
  for (const std::string student : {"environment", "large", "test", "unread"})
    room.hand_in(student + "/main.py", "print(1)\n");
  room.hand_in("environment/py3/pyvenv.cfg", "home = /usr/bin\n");
  room.hand_in("environment/py3/lib/tools.py", fair_python);
  room.hand_in("large/tools.py", fair_python + std::string(50'000, '#'));
  room.hand_in("test/test_main.py", fair_python);
  room.hand_in("unread/example.py", python_shuffle("i + 1", "example"));
  room.hand_in("unread/deck.py", naive_python + std::string(1'100'000, '#'));
  room.hand_in("with-build/deck.py", naive_python);
  room.hand_in("with-build/cmake-build-debug/tools.py", fair_python);
  CHECK(verdicts_of(room.grade("class --function shuffle")) ==
        "environment=undecided large=undecided test=undecided unread=undecided with-build=biased");
}

TEST_CASE("a test's fixed seed costs no marks, and an included source need not compile alone") {
  const Classroom room;
  const std::string deck =
      "void shuffle(int a[], int n) {\n"
      "  for (int i = 1; i < N; i++) { int j = rand() % (i + 1), t = a[i]; a[i] = a[j]; a[j] = t; }\n}\n";
  const std::string top = "#include <stdlib.h>\n#include <time.h>\n#define N n\n";
  const auto main_with = [](const std::string& seed) {
    return "int main(void) { int a[3] = {1, 2, 3}; srand(" + seed + "); shuffle(a, 3); return a[0]; }\n";
  };
  room.hand_in("included/deck.c", "#include <stdlib.h>\n" + deck);
  room.hand_in("included/main.c", top + "#include \"deck.c\"\n" + main_with("time(0)"));
  room.hand_in("part/deck.inc", deck);
  room.hand_in("part/main.c", top + "#include \"deck.inc\"\n" + main_with("time(0)"));
  room.hand_in("tested/deck.c", top + deck);
  room.hand_in("tested/test_deck.c", top + "void shuffle(int a[], int n);\n" + main_with("42"));
  CHECK(verdicts_of(room.grade()) == "included=uniform part=uniform tested=uniform");
}

TEST_CASE("rivals that earn different scores are left to the teacher") {
  const Classroom room;
  room.hand_in("agree/one.py", fair_python);
  room.hand_in("agree/two.py", python_shuffle("1 + i"));
  room.hand_in("broken/one.py", fair_python);
  room.hand_in("broken/two.py", "def shuffle(a)\n    pass\n");
  room.hand_in("files/one.py", fair_python);
  room.hand_in("files/two.py", naive_python);
  room.hand_in("functions.py", fair_python + python_shuffle("n", "naive"));
  const Grades grades = room.grade();
  CHECK(verdicts_of(grades) == "agree=uniform broken=undecided files=undecided functions.py=undecided");
  CHECK(contains(grades.at("broken").feedback, "two.py has an error on line"));
  CHECK(contains(grades.at("broken").feedback, "mend that file"));
  CHECK(grades.at("files").score == "null");
  CHECK(contains(grades.at("files").feedback, "shuffle() in one.py is uniform and shuffle() in two.py is biased"));
  CHECK(room.grade("class --function shuffle").at("functions.py").verdict == "uniform");
}

TEST_CASE("the rest of a program is no rival to its shuffle") {
  const Classroom room;
  room.hand_in("a/deck.py", fair_python);
  room.hand_in("a/dice.py", "import random\ndef roll():\n    return random.randint(1, 6)\n");
  room.hand_in("a/game.py", "from deck import shuffle\ncards = list(range(52))\nshuffle(cards\n");
  room.hand_in("a/notes.py", "these are no Python\n");
  CHECK(verdicts_of(room.grade()) == "a=uniform");
}

TEST_CASE("a program's seed counts, unless the function alone is asked about") {
  const Classroom room;
  room.hand_in("c/deck.c",
               "#include <stdlib.h>\nvoid shuffle(int a[], int n) {\n"
               "  for (int i = 1; i < n; i++) { int j = rand() % (i + 1), t = a[i]; a[i] = a[j]; a[j] = t; }\n}\n");
  room.hand_in("c/main.c",
               "#include <stdlib.h>\nvoid shuffle(int a[], int n);\n"
               "int main(void) { int a[3] = {1, 2, 3}; srand(1); shuffle(a, 3); return a[0]; }\n");
  room.hand_in("python/deck.py", fair_python);
  room.hand_in("python/main.py",
               "import random\nfrom deck import shuffle\nrandom.seed(1)\na = [1, 2, 3]\nshuffle(a)\n");
  CHECK(verdicts_of(room.grade()) == "c=faulty python=faulty");
  CHECK(verdicts_of(room.grade("class --function shuffle")) == "c=uniform python=uniform");
}

TEST_CASE("a C program's own shuffle is judged, and not that of a test which could be linked to it") {
  const Classroom room;
  const auto c_shuffle = [](const std::string& name, const std::string& choices) {
    return "#include <stdlib.h>\nvoid " + name +
           "(int a[], int n) {\n  for (int i = 1; i < n; i++) { int j = rand() % (" + choices +
           "), t = a[i]; a[i] = a[j]; a[j] = t; }\n}\n";
  };
  for (const std::string student : {"a/", "b/", "c/"}) {
    room.hand_in(student + "cards.c", "int suit_of(int card) { return card / 13; }\n");
    room.hand_in(student + "tests/reference.c", c_shuffle("reference", "i + 1"));
  }
  room.hand_in("a/deck.c", c_shuffle("shuffle", "n"));
  room.hand_in("b/deck.h", c_shuffle("shuffle", "n"));
  for (const char* arguments : {"class", "class --function shuffle"}) {
    const Grades grades = room.grade(arguments);
    CHECK(verdicts_of(grades) == "a=biased b=biased c=undecided");
    CHECK(grades.at("a").file == "deck.c");
    CHECK(grades.at("b").file == "deck.h");
  }
}

TEST_CASE("a project whose shuffle does not compile is told the line") {
  const Classroom room;
  REQUIRE(shell("cp -r examples/class/student-02 " + shell_quoted(room.path("a"))).status == 0);
  room.prepare("sed -i '7s/;//' a/src/deck.c");
  for (const char* arguments : {"--one a", "--one a --function shuffle"})
    CHECK(room.grade(arguments).at("a").feedback.starts_with("Your file src/deck.c has an error on line 7"));
}

TEST_CASE("--starter leaves out what was handed out") {
  const Classroom room;
  room.write("handout/demo.py", naive_python);
  room.hand_in("a/demo.py", naive_python);
  room.hand_in("a/mine.py", fair_python);
  room.prepare("mkdir class/b && sed 's/$/\\r/' handout/demo.py > class/b/demo.py");
  CHECK(verdicts_of(room.grade()) == "a=undecided b=biased");
  const Grades grades = room.grade("class --starter handout");
  CHECK(verdicts_of(grades) == "a=uniform b=error");
  CHECK(contains(grades.at("b").feedback, "starter code is unchanged"));
}

TEST_CASE("a function under another name is found, and the feedback says so") {
  const Classroom room;
  room.hand_in("a/deck.py", python_shuffle("i + 1", "mix"));
  room.hand_in("a/tests/test_deck.py", naive_python);
  const Row row = room.grade("class --function shuffle --points 2.5").at("a");
  CHECK(row.score == "2.5");
  CHECK(row.function == "mix");
  CHECK(row.feedback.starts_with("There is no function 'shuffle', so mix() in deck.py was judged in its place."));
}

TEST_CASE("an option that does not fit a submission costs no marks") {
  const Classroom room;
  room.hand_in("a.py", fair_python);
  for (const std::string option : {"--set k=3", "--take 5", "--random 'f(k)=0..k-1'"})
    CHECK_MESSAGE(room.grade("class " + option).at("a.py").score != "0", option);
}

TEST_CASE("over a range of --set, the worst verdict counts") {
  const Classroom room;
  room.hand_in("a.shuffle", "param k = 0\nfor i = n - 1 downto 1 { swap a[i], a[random(0, i - k)] }");
  CHECK(room.grade("class --set k=0").at("a.shuffle").verdict == "uniform");
  const Row row = room.grade("class --set k=0..1").at("a.shuffle");
  CHECK(row.verdict == "biased");
  CHECK(row.feedback.starts_with("With --set k=1: "));
}

TEST_CASE("the remedy, pasted into the line that it names, makes the shuffle fair in each language") {
  const std::map<std::string, std::string> programs{
      {"deck.c",
       "#include <stdlib.h>\nvoid shuffle(int a[], int n) { for (int i = FIRST; i >= 0 && i < n; i += STEP) {\n"
       "int j = DRAW;\nint t = a[i]; a[i] = a[j]; a[j] = t; } }\n"},
      {"deck.cpp",
       "#include <random>\nvoid shuffle(int a[], int n) { std::random_device generator; "
       "for (int i = FIRST; i >= 0 && i < n; i += STEP) {\nint j = DRAW;\nstd::swap(a[i], a[j]); } }\n"},
      {"deck.py",
       "import random\ndef shuffle(a):\n  n = len(a); i = FIRST\n  while 0 <= i < n:\n    j = DRAW\n"
       "    a[i], a[j] = a[j], a[i]; i += STEP\n"},
      {"Deck.java",
       "import java.util.*;\nclass Deck { static void shuffle(int[] a) { Random random = new Random(); int n = "
       "a.length; "
       "for (int i = FIRST; i >= 0 && i < n; i += STEP) {\nint j = DRAW;\nint t = a[i]; a[i] = a[j]; a[j] = t; } } "
       "}\n"},
      {"deck.js",
       "function shuffle(a) { const n = a.length;\nfor (let i = FIRST; i >= 0 && i < n; i += STEP) {\n"
       "const j = DRAW;\n[a[i], a[j]] = [a[j], a[i]]; } }\n"}};
  const std::map<std::string, std::string> naive_draws{
      {"deck.c", "rand() % n"},
      {"deck.cpp", "std::uniform_int_distribution<int>(0, n - 1)(generator)"},
      {"deck.py", "random.randrange(n)"},
      {"Deck.java", "random.nextInt(n)"},
      {"deck.js", "Math.floor(Math.random() * n)"}};
  const auto filled = [](std::string text, std::string_view blank, std::string_view with) {
    return text.replace(text.find(blank), blank.size(), with);
  };
  const Classroom room;
  std::map<std::string, std::string> without_draw;
  for (const auto& [file, program] : programs) {
    without_draw["up-" + file] = filled(filled(program, "FIRST", "0"), "STEP", "1");
    without_draw["down-" + file] = filled(filled(program, "FIRST", "n - 1"), "STEP", "-1");
  }
  for (const auto& [name, text] : without_draw)
    room.hand_in(name, filled(text, "DRAW", naive_draws.at(name.substr(name.find('-') + 1))));
  for (const auto& [name, row] : room.grade()) {
    REQUIRE(row.feedback.c_str() == doctest::Contains(name.ends_with(".py") ? "On line 5, " : "On line 3, "));
    const std::size_t start = row.feedback.find('`') + 1;
    room.hand_in(name,
                 filled(without_draw.at(name), "DRAW", row.feedback.substr(start, row.feedback.rfind('`') - start)));
  }
  const Grades mended = room.grade();
  CHECK(mended.size() == 10);
  for (const auto& entry : mended) CHECK_MESSAGE(entry.second.verdict == "uniform", entry.second.feedback);
}

TEST_CASE("the proofs of a class can be saved and verified") {
  const Classroom room;
  room.hand_in("a.py", fair_python);
  room.hand_in("b/deck.py", naive_python);
  room.grade("class --certificate proofs.json");
  const Finished verified = room.shell_here("rm -r class && shuffleproof verify proofs.json");
  CHECK(verified.status == 0);
  CHECK(contains(verified.out, "b: deck.py"));
}

}  // namespace
}  // namespace shuffleproof::testing
