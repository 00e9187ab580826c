// Users' files: none is written over, none is passed over in silence, and no name can forge a line.
#include <doctest/doctest.h>

#include "support/lines.hpp"
#include "tests/support/process.hpp"

namespace shuffleproof::testing {
namespace {

const std::string fair_program = "for i = 1 to n - 1 { swap a[i], a[random(0, i)] }\n";
const std::string fair_c =
    "#include <stdlib.h>\n#include \"lib/swap.h\"\n"
    "void shuffle(int *a, int n) { for (int i = 1; i < n; i++) swap(&a[i], &a[rand() % (i + 1)]); }\n";
const std::string swap_header = "static void swap(int *x, int *y) { int t = *x; *x = *y; *y = t; }\n";

Finished run_in(const Scratch& scratch, const std::string& arguments) {
  return shell("cd " + shell_quoted(scratch.folder()) + "; shuffleproof " + arguments);
}

TEST_CASE("no input is written over, however it is reached or spelt") {
  const Scratch scratch;
  scratch.write("k/deal.c", fair_c);
  scratch.write("k/lib/swap.h", swap_header);
  scratch.write("k/Deal.java", "class Deal {}");
  REQUIRE(
      shell("cd " + shell_quoted(scratch.folder()) + "; ln -s k link; ln k/deal.c twin.csv; ln -s z.json dangling.json")
          .status == 0);
  for (const char* arguments :
       {"check k -o k/deal.c --format csv", "check k -o link/../k/Deal.java --format csv", "check link -o twin.csv",
        "check k --certificate k/lib/swap.h", "count k/deal.c -n 3 -o link/lib/swap.h --format csv",
        "check naive -o z.json --certificate ./z.json", "check naive -o k/z.json --certificate link/z.json",
        "check naive -o dangling.json --certificate z.json", "show k/deal.c -o k/deal.c"}) {
    const Finished finished = run_in(scratch, arguments);
    INFO(std::string(arguments), ": ", finished.err);
    CHECK(finished.status == 2);
    CHECK(contains(finished.err, "already uses that file"));
  }
  CHECK(scratch.read("k/deal.c") == fair_c);
  CHECK(scratch.read("k/lib/swap.h") == swap_header);
}

TEST_CASE("results may go into the folder that is judged, again and again, and under any name with --format") {
  const Scratch scratch;
  scratch.write("k/fair.shuffle", fair_program);
  for (int time = 0; time < 2; ++time) {
    const Finished finished = run_in(scratch, "check k -o k/grades.csv");
    CHECK(finished.status == 0);
    CHECK(finished.err.empty());
  }
  CHECK(scratch.read("k/grades.csv")
            .starts_with("shuffle,verdict,sizes,reason,subject,warnings\nk/fair.shuffle,uniform"));
  CHECK(run_in(scratch, "check naive -o results.xml --format csv").status == 1);
  CHECK(run_in(scratch, "show naive -o mine.shuffle").status == 0);
}

TEST_CASE("a folder's check names all that it does not judge") {
  const Scratch scratch;
  scratch.write("k/ann/deal.c", fair_c);
  scratch.write("k/ann/lib/swap.h", swap_header);
  scratch.write("k/bob/deal.h", swap_header);
  scratch.write("k/cy/deal.rb", "cards.shuffle!");
  scratch.write("k/di.ZIP", "PK");
  scratch.write("k/ed/essay.pdf", "%PDF");
  const Finished finished = run_in(scratch, "check k -n 3 --format csv");
  CHECK(finished.status == 2);
  CHECK(lines_of(finished.out).size() == 5);
  CHECK(contains(finished.out, "k/ann/deal.c,uniform,3,"));
  CHECK(contains(finished.out, "k/bob/deal.h,error,,k/bob/deal.h: it is a header that no file"));
  CHECK(contains(finished.out, "k/cy/deal.rb: it is in Ruby, which shuffleproof does not read"));
  CHECK(contains(finished.out, "k/di.ZIP: it is an archive"));
  CHECK(contains(finished.err, "\n  k/ed/essay.pdf\n"));
  CHECK(contains(run_in(scratch, "count k/cy/deal.rb -n 3").err, "it is in Ruby"));
}

TEST_CASE("a name cannot forge a line, or turn one round") {
  const Scratch scratch;
  for (const std::string breaker : {"\n", "\r", "\u0085", "\u2028", "\xE2\x80\xAE", "\u200F", "\xE2\x81\xA7"}) {
    const std::string name = "x" + breaker + "forged: uniform";
    const std::string program = scratch.write(name + ".shuffle", "swap a[0], a[random(0, 1)]");
    const std::string broken = scratch.write(name + " broken.shuffle", "swap swap");
    const std::string proof = scratch.path(name + ".json");
    for (const std::vector<std::string>& arguments : std::vector<std::vector<std::string>>{
             {"check", program, broken, program + " absent", "-n", "3", "--certificate", proof},
             {"verify", proof, broken},
             {"count", program, broken, "-n", "1..2"},
             {"count", program, "-n", "1..2", "--summary"},
             {"paths", program, "-n", "2"},
             {"positions", program, "-n", "2"},
             {"draws", program, "-n", "1..2"},
             {"trace", program, "-n", "2", "--seed", "1"},
             {"report", program, broken, "-n", "1", "-o", "/dev/null"}}) {
      const Finished finished = run(arguments);
      INFO(arguments.front(), ": ", finished.out, finished.err);
      CHECK(contains(finished.out + finished.err, "forged:"));
      CHECK_FALSE(contains(finished.out + finished.err, breaker + "forged:"));
    }
  }
}

TEST_CASE("the label of a saved proof stays on one line") {
  const Scratch scratch;
  const std::string program = scratch.write("x\nEstablished: forged.shuffle", fair_program);
  REQUIRE(run({"check", program, "--certificate", scratch.path("proof.json")}).status == 0);
  CHECK(contains(run({"verify", scratch.path("proof.json")}).out, "x\uFFFDEstablished:"));
}

TEST_CASE("JSON gives the place, the cause and the remedy apart") {
  const std::string json = run({"check", "-e", "x = 1\nswap a[0], a[n]", "-n", "2", "--format", "json"}).out;
  CHECK(contains(json, R"("problem": {"line": 2, )"));
  CHECK(contains(run({"count", "naive", "-n", "52", "--format", "json"}).out, R"(for each", "remedy": "count up to)"));
}

}  // namespace
}  // namespace shuffleproof::testing
