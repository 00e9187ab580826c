// Wrong usage, work that cannot fit, and accidents: each gets a clear message, and loses nothing.
#include <doctest/doctest.h>

#include "tests/support/process.hpp"

namespace shuffleproof::testing {
namespace {

struct Refusal {
  const char* arguments;
  const char* message;
};

void check_refusals(int status, std::initializer_list<Refusal> refusals) {
  for (const Refusal& refusal : refusals) {
    const Finished finished = shell(std::string("shuffleproof ") + refusal.arguments);
    INFO(std::string(refusal.arguments), ": ", finished.err);
    CHECK(finished.status == status);
    CHECK(finished.out.empty());
    CHECK(contains(finished.err, refusal.message));
  }
}

TEST_CASE("wrong usage") {
  check_refusals(2, {{"", "no command"},
                     {"cuont naive", "there is no command 'cuont'"},
                     {"count -n 3", "needs a shuffle"},
                     {"count naive", "say so with -n"},
                     {"count niave -n 3", "`shuffleproof list`"},
                     {"count naive -n 0", "at least one card"},
                     {"count naive -n 5..3", "write 3..5"},
                     {"count naive -n 3..", "a range with an end"},
                     {"count naive -n three", "not a size"},
                     {"count naive -n 3 --top 0", "from 1"},
                     {"count naive -n 3 --threads -1", "from 1 to 1024"},
                     {"count naive -n 3 --max-memory lots", "--max-memory"},
                     {"count naive -n 3 --timeout nan", "seconds above 0"},
                     {"count naive -n 3 --method guess", "auto|walk|sweep"},
                     {"count naive -n 3 --frobnicate", "--frobnicate"},
                     {"count riffle -n 3 --set j=2", "the parameters are: k"},
                     {"count riffle -n 3 --set k", "as in --set k=5"},
                     {"count naive -n 3 -o no/such/folder.csv", "cannot write"},
                     {"count naive -n 3 -o results.xlsx", "no format has this extension"},
                     {"draws naive -n 3 --format svg", "it has text, csv, json, markdown, latex"},
                     {"paths naive cut -n 3", "takes one shuffle"},
                     {"paths naive -n 3 --to 1,1,2", "each of the cards 1 to 3 once"},
                     {"trace naive -n 3 --draws 0,3,0", "cannot give 3; its values run from 0 to 2"},
                     {"trace naive -n 3 --take 2 --goal cycle --seed 1", "about a whole deck"},
                     {"trace naive -n 3 --draws 0,1", "draws again"},
                     {"trace naive -n 3 --draws 0,1,2,0", "over after 3"}});
}

TEST_CASE("work that cannot fit is refused, with its size and what to try") {
  check_refusals(3, {{"count naive -n 52", "about 8.07e67 orders"},
                     {"count naive -n 1..1000000000", "use `check`"},
                     {"count naive -n 12 --method walk", "8,916,100,448,256 paths"},
                     {"count naive -n 12 --summary --max-memory 100M", "GiB of memory, and the limit is 100 MiB"},
                     {"count -e 'r = 0; for i = 1 to n { r = r * 10 + random(1, n) }; swap a[0], a[r % n]' "
                      "-n 9 --summary --max-memory 5M",
                      "following this shuffle needs more memory than the limit of 5 MiB"},
                     {"count naive -n 10 --method walk --summary --timeout 0.05", "time limit"},
                     {"count -e 'i = 0; while i >= 0 { i = i + 1 }' -n 3", "without a draw or an end"},
                     {"paths naive -n 52", "can be listed"},
                     {"paths -e 'repeat { swap a[0], a[1] } until random(0, 1)' -n 2", "never run out"},
                     {"paths secret-santa -n 4", "too many ways through this retry loop"},
                     {"positions naive -n 1000000000", "up to 10,000 cards"},
                     {"count /dev/zero -n 3", "larger than the limit"}});
}

TEST_CASE("--max-memory binds a step of a proof") {
  const Scratch scratch;
  const std::string proof = scratch.write("proof.json", R"({"format": "shuffleproof-certificate", "version": 1,
    "shuffle": {"name": "naive", "language": "program", "options": {},
                "text": "for i = 0 to n - 1 { swap a[i], a[random(0, n - 1)] }"},
    "claims": [{"verdict": "biased", "sizes": "8"}],
    "steps": [{"rule": "exhaustive", "verdict": "biased", "sizes": "8"}]})");
  CHECK(run({"verify", proof}).status == 0);
  const Finished capped = run({"verify", proof, "--max-memory", "1M"});
  CHECK(capped.status == 3);
  CHECK(contains(capped.out, "counting every order needs more memory than the limit of 1 MiB"));
}

TEST_CASE("a reader that has had enough ends the output quietly") {
  const Finished finished = shell("shuffleproof paths naive -n 9 | head -n 2");
  CHECK(finished.out.ends_with("9 1 2 3 4 5 6 7 8  1/387420489\n"));
  CHECK(finished.err.empty());
}

TEST_CASE("a full disk is reported") {
  const Finished finished = shell("shuffleproof count naive -n 3 >/dev/full");
  CHECK(finished.status == 2);
  CHECK(contains(finished.err, "No space left"));
}

// Runs a command that writes to kept.csv and fails, and checks that nothing is lost or left behind.
int status_after(const Refusal& mishap) {
  const Scratch scratch;
  scratch.write("kept.csv", "good");
  const Finished finished = shell("cd " + shell_quoted(scratch.folder()) + "; " + mishap.arguments);
  INFO(std::string(mishap.arguments), ": ", finished.err);
  CHECK(contains(finished.err, mishap.message));
  CHECK(scratch.read("kept.csv") == "good");
  CHECK(shell("ls -A " + shell_quoted(scratch.folder())).out == "kept.csv\n");
  return finished.status;
}

TEST_CASE("a good file outlives a run that fails, and nothing is left beside it") {
  for (const Refusal& mishap :
       {Refusal{"ulimit -f 8; shuffleproof count naive -n 8 -o kept.csv", "left as it was"},
        {"timeout -s INT 0.5 shuffleproof count naive -n 10 --method walk -o kept.csv", "interrupted"},
        {"shuffleproof paths naive -n 9 --timeout 0.05 -o kept.csv", "time limit"},
        {"shuffleproof count naive -n 52 -o kept.csv", "too many"},
        {"shuffleproof check kept.csv -o ./kept.csv", "already uses that file"},
        {"shuffleproof verify kept.csv -o kept.csv", "already uses that file"},
        {"shuffleproof count niave -n 3 --format json -o kept.csv", "niave"}}) {
    CHECK(status_after(mishap) != 0);
  }
}

// The sanitizers cannot run under a cap on memory, and clang's OpenMP aborts where GCC's exits.
#if defined(NDEBUG) && !defined(__clang__)
TEST_CASE("a library that gives up leaves the answer undecided, and a good file alone") {
  for (const Refusal& mishap :
       {Refusal{"ulimit -d 6000; shuffleproof divides n+1 3^n+5^n -n 10000000 -o kept.csv", "ran out of memory"},
        {"ulimit -v 400000; shuffleproof count naive -n 10 --threads 500 --summary -o kept.csv", "--threads 1"}}) {
    CHECK(status_after(mishap) == 3);
  }
}
#endif

TEST_CASE("files work in folders with spaces and accents, and take their format from their extension") {
  const Scratch scratch;
  const std::string program = scratch.write("mes données/Mélange.SHUFFLE", run({"show", "naive"}).out);
  CHECK(run({"count", program, "-n", "3", "--summary", "-o", scratch.path("mes données/out.CSV")}).status == 0);
  CHECK(scratch.read("mes données/out.CSV").ends_with("Mélange.SHUFFLE,3,biased,27,6,4,5,1/18,\n"));
}

}  // namespace
}  // namespace shuffleproof::testing
