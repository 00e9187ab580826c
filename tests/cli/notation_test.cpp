// Notation with more than one reading: the right one is taken, or the user is told which.
#include <doctest/doctest.h>

#include "tests/support/process.hpp"

namespace shuffleproof::testing {
namespace {

std::string verdict_on(const std::string& program, const std::string& sizes = "5") {
  const Finished finished = run({"check", "-e", program, "-n", sizes});
  return finished.out + finished.err;
}

TEST_CASE("a sample may be of the numbers 0..n-1") {
  for (const char* fair :
       {"m = 0; for i = 0 to n-1 { if random(0, n-i-1) < 2-m { b[m] = i; m = m+1 } }; return b[0..1]",
        "for i = 0 to n-1 { p[i] = i }; for i = 0 to 1 { swap p[i], p[random(i, n-1)] }; return p[0..1]",
        "S = {}; for j = n-2 to n-1 { t = random(0, j); if t in S { S = S union {j} } else { S = S union {t} } }\n"
        "return S",
        "return random(0, n-1)"}) {
    INFO(std::string(fair));
    CHECK(verdict_on(fair, "2..6").starts_with("inline: uniform"));
    CHECK(run({"check", "-e", fair}).status == 0);
  }
  CHECK(verdict_on("for i = 0 to n-1 { p[i] = i }; for i = 0 to 1 { swap p[i], p[random(0, n-1)] }; return p[0..1]")
            .starts_with("inline: biased"));
  CHECK(verdict_on("S = {}; S = S union {random(0, n-2)}; return S").starts_with("inline: biased"));
}

TEST_CASE("one numbering holds for all paths, and an empty cell is no card") {
  for (const char* faulty : {"return random(0, n)", "S = {}; S = S union {random(0, n)}; return S",
                             "i = random(0, n-1); if i > 0 { b[0] = a[i-1] }; return b[0..0]"}) {
    INFO(std::string(faulty));
    CHECK(verdict_on(faulty).starts_with("inline: faulty"));
  }
}

TEST_CASE("names that differ only in case are not made one in silence") {
  for (const char* clash : {"SAMPLE(A, n, k)\nfor K = 1 to k\n  swap A[K] with A[RANDOM(K, n)]\nreturn A[1..k]",
                            "SAMPLE(A, N, n)\nreturn A[1..n]"}) {
    const Finished finished = run({"check", "-e", clash, "-n", "4"});
    CHECK(finished.status == 2);
    CHECK(contains(finished.err, "would be one variable"));
  }
  const std::string stored = verdict_on("for i = 1 to n - 1 { swap a[I], a[random(0, i)] }");
  CHECK(stored.starts_with("inline: uniform"));
  CHECK(contains(stored, "i and I are one variable"));
  CHECK_FALSE(contains(verdict_on("FOR I = 1 TO N - 1 { SWAP A[I], A[RANDOM(0, I)] }"), "Warning"));
}

TEST_CASE("a colon may follow do") {
  CHECK(verdict_on("for i from n-1 downto 1 do:\n  swap a[i], a[random(0, i)]").starts_with("inline: uniform"));
}

TEST_CASE("a verdict on a claim says that / rounds") {
  for (const char* format : {"text", "json", "csv", "markdown", "latex"})
    CHECK(contains(run({"divides", "2", "(4n+1)/2", "--format", format}).out, "rounds down"));
  CHECK_FALSE(contains(run({"divides", "2", "4n"}).out, "rounds down"));
  const Scratch scratch;
  REQUIRE(run({"divides", "2", "(4n+1)/2", "-n", "1..9", "--certificate", scratch.path("proof.json")}).status == 0);
  CHECK(contains(run({"verify", scratch.path("proof.json")}).out, "rounds down"));
}

TEST_CASE("an exponent may be raised or in braces") {
  CHECK(run({"divides", "5", "n⁵-n"}).status == 0);
  CHECK(run({"divides", "5", "n⁴-n"}).status == 1);
  CHECK(run({"divides", "2730", "n¹³-n"}).status == 0);
  CHECK(run({"divides", "3", "2^{2n}-1"}).status == 0);
  CHECK(run({"divides", "3", "2^{2n-1"}).status == 2);
}

TEST_CASE("a named question may stand inside an expression") {
  CHECK(contains(run({"chance", "naive", "-n", "4", "--of", "fixed-points == 0"}).out, "25/64"));
  CHECK(run({"chance", "naive", "-n", "4", "--of", "count(i = 0 to 1: Inversions > i + records)"}).status == 0);
}

}  // namespace
}  // namespace shuffleproof::testing
