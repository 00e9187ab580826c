// The verdict on each sample file, and what is said with it.
#include <vector>

#include "tests/c/results.hpp"

namespace shuffleproof::testing {
namespace {

const std::string cases = "tests/c/cases/";

void check_folder(const std::string& folder, std::size_t least_rows) {
  const std::vector<Row> rows = rows_of(folder);
  for (const Row& row : rows) {
    const nlohmann::json result = result_of("check " + folder + row.file + " " + row.options);
    INFO(row.file, " ", row.options, "\n", result.dump());
    CHECK(contains(row.verdicts, result["verdict"].get<std::string>()));
    CHECK_FALSE(mentions(result, "interpreter crashed"));
  }
  CHECK(rows.size() >= least_rows);
}

TEST_CASE("whole programs") { check_folder(cases, 24); }

TEST_CASE("other styles") { check_folder(cases + "styles/", 75); }

TEST_CASE("decks that are easily mistaken") { check_folder(cases + "decks/", 90); }

TEST_CASE("programs that tempt a wrong verdict") { check_folder(cases + "trust/", 40); }

TEST_CASE("code with other files, or without its headers") { check_folder(cases + "projects/", 11); }

TEST_CASE("what is said of a deck that is easily mistaken") {
  struct Remark {
    const char* arguments;
    const char* field;
    const char* words;
  };
  for (const Remark& remark : std::vector<Remark>{
           {"short_of_declared_bound.c", "sizes", "52"},
           {"declared_bound.c -n 2..6", "reason", "fixes its deck at 52"},
           {"fixed_member_vector.cpp -n 2..6", "reason", "fixes its deck at 52"},
           {"hides_global_deck.c", "reason", "its local 'deck'"},
           {"static_flags.c", "reason", "never ends"},
           {"static_index.c", "reason", "leaves in 'i'"},
           {"engine_parameter.cpp", "reason", "pass the generator by reference"},
           {"bare_short_of_pack.c", "reason", "as in -n 51"},
           {"passes_last_index.c", "reason", "has set 52 cards, and 'shuffle' is given only 51"},
           {"constant_seed_in_loop.c", "reason", "Apart from its seed, the shuffle is uniform"},
           {"bare_pointer.c -n 52", "call", "shuffle(deck = the cards (made up))"},
           {"string_stream.cpp", "call", "the cards (made up)"},
       }) {
    const nlohmann::json result = result_of("check " + cases + "decks/" + remark.arguments);
    CHECK_MESSAGE(mentions(result[remark.field], remark.words), result.dump());
  }
  CHECK_FALSE(mentions(result_of("check " + cases + "decks/two_packs.c"), "second call"));
}

struct Caller {
  const char* code;
  const char* verdict;
  const char* words;
};

// Each caller is the body of a main, behind the same functions.
void check_callers(const std::string& functions, const std::vector<Caller>& callers) {
  const Scratch scratch;
  for (const Caller& caller : callers) {
    const std::string text = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n" +
                             functions + "\nint main(void) {\nsrand(getpid());\n" + caller.code + "\n}\n";
    const nlohmann::json result = result_of("check " + scratch.write("caller.c", text));
    INFO(std::string(caller.code), "\n", result.dump());
    CHECK(result["verdict"] == caller.verdict);
    CHECK(mentions(result, caller.words));
  }
}

TEST_CASE("a shuffle in main goes on past a message, and ends where its cards are shown") {
  const std::string deck = "int a[5] = {1, 2, 3, 4, 5}, n = 5;\n";
  const std::string naive = "for (int i = 0; i < n; i++) { int j = rand() % n, t = a[i]; a[i] = a[j]; a[j] = t; }\n";
  const std::string with_message = deck + naive + "puts(\"Once more.\");" + fair_loop;
  const std::string with_cards = deck + naive + "printf(\"%d\", a[0]);" + fair_loop;
  check_callers("", {{with_message.c_str(), "uniform", "lines "}, {with_cards.c_str(), "biased", "line "}});
}

TEST_CASE("the system's random bytes serve as a seed, and no other file is read") {
  const auto seeded_from = [](const std::string& path) {
    return "unsigned seed; fread(&seed, sizeof seed, 1, fopen(\"" + path +
           "\", \"r\")); srand(seed); int a[] = {1, 2, 3}; shuffle(a, 3);";
  };
  const std::string device = seeded_from("/dev/urandom");
  const std::string file = seeded_from("seed.bin");
  check_callers(fair_function, {{device.c_str(), "uniform", "shuffle"}, {file.c_str(), "undecided", "seed"}});
}

TEST_CASE("a seed counts though the program cannot be followed as far as that") {
  check_callers(fair_function + "void open_window(void); int a[] = {1, 2, 3};",
                {{"open_window();\nsrand(7);\nshuffle(a, 3);", "faulty", "seed"},
                 {"srand(7);\nopen_window(); srand(getpid());\nshuffle(a, 3);", "uniform", "shuffle"},
                 {"open_window();\nif (a[0]) srand(7);\nshuffle(a, 3);", "undecided", "seed"},
                 {"open_window();\nif (a[0]) srand(getpid());\nshuffle(a, 3);", "uniform", "shuffle"},
                 {"srand(7); open_window();\nif (a[0]) srand(getpid());\nshuffle(a, 3);", "undecided", "seed"}});
}

TEST_CASE("every way to the call must give a good seed, and give it last") {
  const std::string helpers = "void open_window(void); int a[] = {1, 2, 3};\nvoid seed(int s) { srand(s); }\n";
  check_callers(fair_function + helpers + "void restart(void) { srand(42); }",
                {{"open_window();\nsrand(getpid());\nrestart(); shuffle(a, 3);", "undecided", "seed"},
                 {"if (getchar() == 'q') restart();\nshuffle(a, 3);", "undecided", "another seed"}});
  check_callers(
      fair_function + helpers,
      {{"if (getchar() == '1') srand(getpid() + 1); else srand(getpid() + 2);\nshuffle(a, 3);", "uniform", ""}});
}

TEST_CASE("a seed from the clock is a fault only if a second call is seen, and no sleep may come before it") {
  const std::string reseeds =
      "#include <time.h>\nint b[] = {1, 2, 3}; void on_key(void (*)(void));\n"
      "void mix(void) { int *a = b, n = 3; srand(time(0));" +
      fair_loop + "}";
  check_callers(reseeds, {{"mix();", "uniform", "mix"},
                          {"mix(); mix();", "faulty", "twice"},
                          {"mix(); for (int i = 3; i > 0; i--) sleep(1);\nmix();", "undecided", "moved on"},
                          {"mix(); long then = time(0); while (time(0) < then + 2);\nmix();", "undecided", "moved on"},
                          {"mix(); system(\"sleep 1\");\nmix();", "undecided", "moved on"},
                          {"mix(); system(\"cls\");\nmix();", "faulty", "twice"},
                          {"long then = time(0); do mix(); while (time(0) < then + 2);", "faulty", "twice"},
                          {"mix(); on_key(mix);", "undecided", "more than once"}});
}

TEST_CASE("two shuffles in main are each judged") {
  for (const char* file : {"compares_two_methods.c", "menu_of_methods.c", "rival_in_main.c"}) {
    const nlohmann::json results = results_of("check " + cases + "decks/" + file);
    REQUIRE(results.size() == 2);
    CHECK(results[0]["verdict"] == "uniform");
    CHECK(results[1]["verdict"] == "biased");
  }
  const std::string menu = cases + "decks/menu_of_methods.c";
  CHECK(contains(shell("shuffleproof count -n 6 " + menu).err, "--function main:12"));
  CHECK(result_of("check --function main:12 " + menu)["verdict"] == "uniform");
  CHECK(result_of("check --function main:19 " + menu)["verdict"] == "biased");
}

TEST_CASE("arrays that hold the halves of the cards must move together") {
  const auto moving_suits = [](const std::string& move) {
    return "int rank[] = {1, 2, 3, 4}, suit[] = {5, 6, 7, 8};\nvoid mix(void) { for (int i = 3; i > 0; i--) {"
           "int j = rand() % (i + 1), t = rank[i]; rank[i] = rank[j]; rank[j] = t;" +
           move + "} }";
  };
  check_callers(moving_suits("t = suit[i]; suit[i] = suit[j]; suit[j] = t;"), {{"mix();", "uniform", "rank"}});
  for (const char* move :
       {"suit[i] = suit[j]; suit[j] = suit[i];", "t = suit[i]; suit[i] = suit[i - j]; suit[i - j] = t;"})
    check_callers(moving_suits(move), {{"mix();", "error", "--deck suit"}});
}

TEST_CASE("what a call leaves behind counts unless main can call it only once") {
  check_callers(
      R"(int used[4], deck[4], again = 1;
                   void shuffle(void) {
                     for (int i = 0; i < 4; i++) {
                       do deck[i] = rand() % 4; while (used[deck[i]]);
                       used[deck[i]] = 1;
                     }
                   })",
      {{"shuffle();", "uniform", "shuffle()"},
       {R"(scanf("%d", &again); shuffle();)", "uniform", "shuffle()"},
       {"if (again) shuffle(); else shuffle();", "uniform", "shuffle()"},
       {"shuffle(); shuffle();", "faulty", "never ends"},
       {"shuffle(); memset(used, 0, 16); shuffle(); shuffle();", "undecided", "leaves in 'used'"},
       {R"(while (again) { shuffle(); scanf("%d", &again); })", "faulty", "never ends"}});
  check_callers(R"(void shuffle(int deck[4]) {
                     for (int card = 1, place; card <= 4; card++) {
                       do place = rand() % 4; while (deck[place]);
                       deck[place] = card;
                     }
                   })",
                {{"int d[4] = {0}; shuffle(d);", "uniform", "deck"},
                 {"for (int i = 0; i < 2; i++) { int d[4] = {0}; shuffle(d); }", "uniform", "deck"},
                 {"int d[4] = {0}; shuffle(d); shuffle(d);", "faulty", "never ends"}});
  const std::string start = "int d[4] = {1, 2, 3, 4};\nvoid shuffle(int *a, int n) {\n";
  check_callers(start + "static int calls; if (++calls == 5000) n--;" + fair_loop + "}",
                {{"shuffle(d, 4);", "uniform", "deck"},
                 {"for (int i = 0; i < 9999; i++) shuffle(d, 4);", "undecided", "leaves in 'calls'"}});
  check_callers(start + "static int calls; calls++;" + fair_loop + "}",
                {{"for (int i = 0; i < 9999; i++) shuffle(d, 4);", "uniform", "deck"}});
  check_callers(start + "srand(getpid());" + fair_loop + "}",
                {{"shuffle(d, 4);", "uniform", "deck"}, {"shuffle(d, 4); shuffle(d, 4);", "faulty", "again"}});
  check_callers(start + "srand(42);" + fair_loop + "}", {{"shuffle(d, 4);", "faulty", "constant"}});
}

TEST_CASE("a count that leaves out cards is undecided, with both numbers") {
  check_callers(R"(int d[52], n;
                   void fill(void) { for (n = 0; n < 52; n++) d[n] = n + 1; }
                   void shuffle(int *a, size_t n) {)" +
                    fair_loop + "}",
                {{"fill(); shuffle(d, n);", "uniform", "52"},
                 {"fill(); shuffle(d, n - 1);", "undecided", "52 cards, and 'shuffle' is given only 51"},
                 {"fill(); shuffle(d + 1, 51);", "undecided", "52 cards, and 'shuffle' is given only 51"},
                 {"fill(); shuffle(d, 5);", "undecided", "52 cards, and 'shuffle' is given only 5"},
                 {"fill(); shuffle(d, n + 1);", "faulty", "element 52"},
                 {"for (n = 0; n < 9; n++) d[n] = n + 1; shuffle(d, n);", "uniform", "9"},
                 {R"(scanf("%d", &n); fill(); shuffle(d, 51);)", "undecided", "only 51"},
                 {R"(scanf("%d", &n); fill(); shuffle(d, 52);)", "uniform", "52"}});
}

TEST_CASE("a value that the code does not give is marked, can be set, and is never the cause of a fault") {
  const Scratch scratch;
  const std::string file = scratch.write("cut.c", "#include <stdlib.h>\nvoid mix(int *a, int n, int parts) {" +
                                                      fair_loop + "volatile int size = n / (parts / 2);\n}\n");
  const nlohmann::json open = result_of("check -n 4 " + file);
  CHECK(open["verdict"] == "undecided");
  CHECK(mentions(open["reason"], "parts"));
  const nlohmann::json set = result_of("check -n 4 --set parts=2 " + file);
  CHECK(set["verdict"] == "uniform");
  CHECK(set["call"] == "mix(a = the cards (made up), n = their number (made up), parts = 2)");
  CHECK(result_of("check -n 4 --set parts=0 " + file)["verdict"] == "faulty");

  const std::string passes = scratch.write("passes.c",
                                           "#include <stdlib.h>\nvoid mix(int a[4], int passes) {\n"
                                           "int n = 4; rand(); while (passes--)" +
                                               fair_loop + "}\n");
  CHECK(result_of("check " + passes)["verdict"] != "biased");
  CHECK(result_of("check --set passes=2 " + passes)["verdict"] == "uniform");
}

TEST_CASE("a trace shows the deck after each draw of a path that ends in a fault") {
  const Scratch scratch;
  const std::string file = scratch.write("past.c", R"(#include <stdlib.h>
void shuffle(int *a, int n) {
  for (int i = 0; i <= n; i++) { int j = rand() % n, t = a[i]; a[i] = a[j]; a[j] = t; }
})");
  const Finished traced = run({"trace", file, "-n", "3", "--draws", "2,2,0,0"});
  for (const char* deck : {"[3] 2 [1]", "3 [1][2]", "[2] 1 [3]"}) CHECK_MESSAGE(contains(traced.out, deck), traced.out);
}

TEST_CASE("the function, the deck and its size are found without options") {
  const nlohmann::json bingo = result_of("check " + cases + "bingo_caller.c");
  CHECK(bingo["subject"] == "function mix, deck balls");
  CHECK(bingo["sizes"] == "75");
  CHECK(mentions(bingo["reason"], "32-bit seed"));
  CHECK(result_of("check " + cases + "blackjack_shoe.cpp")["subject"] == "function Shoe::shuffle, deck cards");
  CHECK(result_of("check " + cases + "seating_plan.c")["subject"] == "function shuffle_any, deck base");
  CHECK(result_of("check " + cases + "styles/sum_swap.c")["sizes"] == "2..6,52");
  CHECK(mentions(result_of("check " + cases + "holdem_dealer.c -n 5")["reason"], "fixes its deck at 52 cards"));
}

TEST_CASE("the allowance is stated with its true figure, and --rand-max turns it off") {
  const Scratch scratch;
  const std::string file = scratch.write("fair.c", fair_file);
  // 2^31 is 3 * 715827882 + 2.
  CHECK(mentions(result_of("check " + file + " -n 3")["assumes"], "1 part in 715,827,882"));
  CHECK_FALSE(mentions(result_of("check " + file + " -n 2..6")["assumes"], "1 part in 715,827,882"));
  CHECK_FALSE(mentions(result_of("check " + file + " -n 2")["assumes"], "counts as fair"));
  CHECK(result_of("check " + file + " -n 3 --rand-max 2147483647")["verdict"] == "biased");
  CHECK(
      mentions(result_of("check " + cases + "maze_doors.c --random 'rng_below(k)=0..k-1'")["assumes"], "rng_below(k)"));
  CHECK(mentions(result_of("check " + cases + "maze_doors.c")["reason"], "--random"));
}

TEST_CASE("a value from random_device makes one seed, of no more bits than are left in it") {
  const Scratch scratch;
  const auto result_with = [&](const char* before, const char* draw) {
    const std::string code =
        std::string("#include <ctime>\n#include <random>\nusing namespace std;\nvoid mix(int* a, int n) {\n") + before +
        "\nfor (int i = n - 1; i > 0; i--) swap(a[i], a[" + draw + " % (i + 1)]);\n}\n";
    return result_of("check -n 5 " + scratch.write("mix.cpp", code));
  };
  CHECK(result_with("random_device device;", "mt19937(device())()")["verdict"] == "uniform");
  CHECK(result_with("unsigned seed = random_device{}();", "mt19937(seed ^ 5)()")["verdict"] == "faulty");
  CHECK(result_with("unsigned seed = random_device{}();", "(srand(seed), rand())")["verdict"] == "faulty");
  CHECK(result_with("unsigned seed = random_device{}();", "(srand(seed + i), rand())")["verdict"] == "undecided");
  CHECK(result_with("static unsigned seed = random_device{}(); seed_seq words{seed, 7U}; mt19937 engine(words);",
                    "engine()")["verdict"] == "undecided");
  CHECK(result_with("srand(rand());", "rand()")["verdict"] == "undecided");
  CHECK(mentions(result_with("mt19937 engine(random_device{}() % 2);", "engine()")["reason"],
                 "1-bit seed reaches at most 2 of 120"));
  CHECK(mentions(result_with("static int once = (srand(time(0) % 10), 0);", "rand()")["reason"], "5-bit seed"));
}

TEST_CASE("a rare fault comes with its place, its draw and its chance") {
  const nlohmann::json reason = result_of("check " + cases + "lotto_balls.c -n 5")["reason"];
  for (const char* part : {"lotto_balls.c, line 15", "rand() gives 2147483647", "element 5", "1/2147483648"}) {
    CHECK_MESSAGE(mentions(reason, part), reason.dump());
  }
}

TEST_CASE("each kind of fault, and what is not modelled") {
  struct Slip {
    const char* code;
    const char* verdict;
    const char* words;
  };
  const Scratch scratch;
  for (const Slip& slip : std::vector<Slip>{
           {"int k; if (k) a[0] = 0;", "faulty", "never set"},
           {"int k; if (rand() % 2) k = 1; rand(); int m = k;", "faulty", "never set"},
           {"int *p = malloc(4); free(p); *p = 1;", "faulty", "freed"},
           {"int *p = 0; if (rand() == 12345) *p = 1;", "faulty", "when rand() gives 12345"},
           {"int k = 7 / (rand() % 1000);", "faulty", "divides by zero"},
           {"static struct { int b[2], c; } s; s.b[rand() % 3] = 1;", "faulty", "element 2 of an array"},
           {"char *s = \"abc\"; s[0] = 'x';", "faulty", "constant"},
           {"while (rand() >= 0) {}", "faulty", "never ends"},
           {"int tries = 0; while (rand() % 2) tries++; if (tries == 40) a[0] = a[1];", "faulty", "lost"},
           {"long double x = rand(); if (x < 0) return;", "undecided", "long double"},
           {"if (rand() % 7 == 0) launch();", "undecided", "'launch' is not defined"},
           {"if (rand() % 7 == 0) exit(1);", "undecided", "calls exit"},
           {"\n# embed <secret>\n", "error", "does not compile"},
           {"__asm__(\"nop\");", "undecided", "assembly"},
       }) {
    const std::string text = "#include <stdlib.h>\nvoid shuffle(int *a, int n) {\n" + (slip.code + fair_loop) + "}\n";
    const nlohmann::json result = result_of("check -n 3 " + scratch.write("slip.c", text));
    INFO(std::string(slip.code), "\n", result.dump());
    CHECK(result["verdict"] == slip.verdict);
    CHECK(mentions(result["reason"], slip.words));
  }
}

TEST_CASE("a saved proof needs no file but itself") {
  const Scratch scratch;
  scratch.write("work/deck.h", "#pragma once\n#include <stdlib.h>\n" + fair_function);
  const std::string file = scratch.write("work/deal.c", "#include \"deck.h\"\n#include \"deck.h\"\n");
  const std::string proof = scratch.path("proof.json");
  CHECK(run({"check", file, "-n", "2..9", "--certificate", proof}).status == 0);
  CHECK(shell("rm -r " + scratch.path("work")).status == 0);
  CHECK(run({"verify", proof}).status == 0);
  CHECK(shell("sed -i 's/(i + 1)/(i + 0)/' " + proof + " && shuffleproof verify " + proof).status == 1);
  for (const char* name : {"solitaire_stock.c", "turn_order.cpp"}) {
    CHECK(run({"check", cases + name, "--certificate", proof}).status == 1);
    CHECK(run({"verify", proof}).status == 0);
  }
  CHECK(run({"verify", "tests/c/certificates/v1-chain.json"}).status == 0);
}

TEST_CASE("a saved call must be the one that the program makes") {
  const Scratch scratch;
  const std::string stored = "tests/c/certificates/v2-call.json";
  CHECK(run({"verify", stored}).status == 0);
  const auto status_with = [&](const std::string& key, int value) {
    nlohmann::json certificate = nlohmann::json::parse(shell("cat " + stored).out);
    certificate[nlohmann::json::json_pointer("/shuffle/call/" + key)] = value;
    return run({"verify", scratch.write("other.json", certificate.dump())}).status;
  };
  CHECK(status_with("values/0/number", -1) != 0);
  CHECK(status_with("cards", 51) != 0);
}

TEST_CASE("a saved path is followed beyond where a large graph is cut off") {
  const std::string stored = "tests/c/certificates/v1-path.json";
  CHECK(run({"verify", stored}).status == 0);
  const Scratch scratch;
  const auto status_with = [&](const std::vector<int>& draws) {
    nlohmann::json certificate = nlohmann::json::parse(shell("cat " + stored).out);
    certificate["steps"][0]["draws"] = draws;
    return run({"verify", scratch.write("other.json", certificate.dump())}).status;
  };
  // The loop cannot end whichever cards are taken first, but 51 is never drawn.
  std::vector<int> draws(45);
  for (int turn = 0; turn < 45; ++turn) draws[turn] = turn * 7 % 51;
  CHECK(status_with(draws) == 0);
  draws.back() = 51;
  CHECK(status_with(draws) == 1);
}

}  // namespace
}  // namespace shuffleproof::testing
