// The commands check, divides and verify, and their certificates, as a user meets them.
#include <doctest/doctest.h>

#include <functional>
#include <nlohmann/json.hpp>

#include "proofs/kernel/proof.hpp"
#include "tests/support/process.hpp"

namespace shuffleproof::testing {
namespace {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

Json results_of(Words words, int status) {
  words.insert(words.end(), {"--format", "json"});
  const Finished finished = run(words);
  CHECK_MESSAGE(finished.status == status, finished.out, finished.err);
  return Json::parse(finished.out);
}

std::string certificate_of(Words words) {
  const Scratch scratch;
  words.insert(words.end(), {"--certificate", scratch.path("proof.json")});
  run(words);
  return scratch.read("proof.json");
}

Json verified(const std::string& text, int status) {
  const Scratch scratch;
  return results_of({"verify", scratch.write("proof.json", text)}, status).at(0);
}

TEST_CASE("each input of check has a result, and the status is the highest") {
  CHECK(results_of({"check", "fisher-yates"}, 0)[0]["sizes"] == "1..");
  CHECK(results_of({"check", "naive", "-n", "3"}, 1)[0]["likeliest"]["probability"] == "5/27");
  CHECK(results_of({"check", "-e", "swap a[0], a[random(0, n)]", "-n", "3"}, 1)[0]["draws"] == Json{3});
  CHECK(results_of({"check", "redraw", "-n", "3.."}, 3)[0]["verdict"] == "undecided");
  const Json results = results_of({"check", "naive", "missing.shuffle", "fisher-yates"}, 2);
  CHECK(results[0]["verdict"] == "biased");
  CHECK(results[1]["verdict"] == "error");
  CHECK(results[2]["verdict"] == "uniform");
  CHECK(shell("shuffleproof check naive missing.shuffle cut --format csv | wc -l").out == "4\n");
}

TEST_CASE("divides settles the claims about n!") {
  const auto verdict = [](const char* dividend, const char* sizes, int status) {
    return results_of({"divides", "--not", "n!", dividend, "-n", sizes}, status)[0];
  };
  for (const char* dividend : {"n^n", "n**(2n)", "(n-1)^n", "(n+1)^(n^2)", "2^1000"}) {
    CHECK(verdict(dividend, "3..", 0)["verdict"] == "holds");
    CHECK(verdict(dividend, "3..1000000", 0)["verdict"] == "holds");
  }
  CHECK(contains(verdict("n^n", "3..", 0)["arguments"].dump(), "Bertrand"));
  CHECK(verdict("n^n", "1..", 1)["counterexample"] == 1);
  CHECK(verdict("n^n", "2..", 1)["counterexample"] == 2);
  CHECK(verdict("(1000!)^n", "1001..", 1)["counterexample"] == 1001);
  CHECK(verdict("(1000!)^n", "1009..", 0)["verdict"] == "holds");
  CHECK(results_of({"divides", "n!", "n^n"}, 1)[0]["counterexample"] == 3);
  CHECK(results_of({"divides", "n!", "30^n"}, 1)[0]["counterexample"] == 7);
  CHECK(results_of({"divides", "n!", "n^n", "-n", "1000000000"}, 1)[0]["counterexample"] == 1000000000);
  CHECK(results_of({"divides", "(n!)^2", "(2n)!", "-n", "1..20000"}, 0)[0]["verdict"] == "holds");
  CHECK_FALSE(results_of({"divides", "52!", "2^226"}, 1)[0].contains("counterexample"));
}

TEST_CASE("divides takes constants, keeps to primes, and lists remainders") {
  const Json runs = results_of({"divides", "k!", "(n+K)!/n!", "--set", "k=1..10"}, 0);
  CHECK(runs.size() == 10);
  CHECK(runs[6]["set"] == Json{{"k", "7"}});
  CHECK(results_of({"divides", "k", "n^k-n", "--set", "k=3..5"}, 1)[1]["counterexample"] == 2);
  CHECK(run({"divides", "n", "n", "--set", "k=1"}).status == 2);
  CHECK(run({"divides", "n", "n", "--set", "n=1"}).status == 2);

  const Words wilson{"divides", "n", "(n-1)!+c", "--set", "c=1", "--primes", "-n", "1..500"};
  CHECK(verified(certificate_of(wilson), 0)["reason"] == "n divides (n-1)!+c for every prime n in 1..500, with c = 1");
  CHECK(results_of({"divides", "--not", "4", "n", "--primes", "-n", "1..50"}, 0)[0]["verdict"] == "holds");
  CHECK(results_of({"divides", "--not", "n^2", "2^(n-1)-1", "--primes", "-n", "1094..4000"}, 1)[0]["counterexample"] ==
        3511);
  for (const char* sizes : {"2..", "24..28"}) CHECK(run({"divides", "n", "2", "--primes", "-n", sizes}).status == 2);

  CHECK(contains(
      run({"divides", "n!", "n^n", "-n", "4", "--format", "latex"}).out,
      R"(At $n = 4$ the prime 3 has exponent 1 in $n!$ but 0 in $n^{n}$. Working: $n!$ = 24 = $2^{3} \cdot 3$;)"));
  CHECK(run({"divides", "n", "(n-1)!", "-n", "3..6", "--table", "--format", "csv"}).out ==
        "n,remainder,divides\n3,2,no\n4,2,no\n5,4,no\n6,0,yes\n");
  CHECK(run({"divides", "5", "(-7)/(3-n)", "-n", "2..3", "--table", "--format", "csv"}).out ==
        "n,remainder,divides\n2,3,no\n3,,no value\n");
  CHECK(run({"divides", "n", "n", "--table"}).status == 2);
}

TEST_CASE("divides refuses what has no value or is past a limit") {
  CHECK(run({"divides", "n!", "1/(n-3)", "-n", "3"}).status == 2);
  CHECK(run({"divides", "n!", "m"}).status == 2);
  for (const char* claim :
       {"3 '2^2^2^2^2^2'", "3 '2^2^2^2^2^2+1'", "'(n!)!' 'n!^n' -n 32", "'(n!)!' '(n!)!+n!' -n 12"}) {
    const Finished finished = shell(std::string("timeout 60 shuffleproof divides ") + claim);
    CHECK_MESSAGE(finished.status == 3, claim);
    CHECK(contains(finished.out, "limit"));
  }
}

TEST_CASE("the stored certificates of every version still open, and use every rule") {
  const Finished finished = shell("shuffleproof verify tests/proofs/certificates/*.json");
  CHECK_MESSAGE(finished.status == 0, finished.out, finished.err);
  const std::string stored = shell("cat tests/proofs/certificates/*.json").out;
  for (const std::string_view rule : kernel::rule_names)
    CHECK_MESSAGE(contains(stored, "\"rule\": \"" + std::string(rule) + "\""), rule);
}

TEST_CASE("verify prints the statement, the program and its options") {
  const Json result = verified(certificate_of({"check", "riffle", "--set", "k=2", "--rand-max", "255", "-n", "4"}), 0);
  CHECK(result["reason"] == "the shuffle is biased at n = 4");
  CHECK(result["options"] == Json{"--set k=2", "--rand-max 255"});
  CHECK(contains(result["program"].get<std::string>(), "param k = 7"));
  CHECK(Json::parse(certificate_of({"check", "naive", "cut"})).size() == 2);
}

TEST_CASE("an edited certificate is refused, with the step that fails") {
  const Json good = Json::parse(certificate_of({"check", "fisher-yates"}));
  const auto reason = [&](int status, const std::function<void(Json&)>& edit) {
    Json edited = good;
    edit(edited);
    return verified(edited.dump(), status)["reason"].get<std::string>();
  };
  const std::string naive = run({"show", "naive"}).out;
  CHECK(contains(reason(1, [&](Json& c) { c["shuffle"]["text"] = naive; }), "step 2 (loop-chain)"));
  CHECK(contains(reason(1, [](Json& c) { c["shuffle"]["text"] = "swap"; }), "cannot be read"));
  CHECK(contains(reason(1, [](Json& c) { c["shuffle"]["options"]["rand_max"] = "7"; }), "step 2"));
  CHECK(contains(reason(1, [](Json& c) { c["shuffle"]["options"]["randmax"] = "7"; }), "unknown key"));
  CHECK(contains(reason(1, [](Json& c) { c["steps"].erase(1); }), "claim 1"));
  CHECK(contains(reason(1, [](Json& c) { c["steps"] = Json::array(); }), "claim 1"));
  CHECK(contains(reason(1, [](Json& c) { c["claims"] = Json::array(); }), "claims nothing"));
  CHECK(contains(reason(1, [](Json& c) { c["claims"][0]["verdict"] = "biased"; }), "claim 1"));
  CHECK(contains(reason(1, [](Json& c) { c["steps"][0]["rule"] = "trust-me"; }), "item 1 of \"steps\""));
  CHECK(contains(reason(1, [](Json& c) { c["steps"][0]["mirrored"] = 1; }), "true or false"));
  CHECK(contains(reason(1, [](Json& c) { c.erase("shuffle"); }), "lacks \"shuffle\""));
  CHECK(contains(reason(2, [](Json& c) { c["version"] = 3; }), "version 3"));
  CHECK(contains(reason(3, [](Json& c) { c["steps"][0]["sizes"] = "1000000000"; }), "limit"));

  Json relabelled = good;
  relabelled["shuffle"]["name"] = "naive";
  CHECK(contains(verified(relabelled.dump(), 0)["warnings"].dump(), "not that of the catalogue"));
}

TEST_CASE("an empty, cut or deeply nested file is refused") {
  const std::string good = certificate_of({"check", "naive"});
  for (const std::string& text : {std::string(), good.substr(0, good.size() / 2), good + good})
    CHECK(verified(text, 2)["verdict"] == "error");
  for (const char* text : {"{}", "[]", "[{}]", "null", "7"}) CHECK(verified(text, 1)["verdict"] == "invalid");
  CHECK(verified(std::string(1'000'000, '['), 3)["verdict"] == "undecided");
}

TEST_CASE("a certificate survives Windows, and a program in any encoding survives in it") {
  std::string windows = "\xEF\xBB\xBF";
  for (const char c : certificate_of({"check", "naive"})) windows += c == '\n' ? "\r\n" : std::string(1, c);
  CHECK(verified(windows, 0)["verdict"] == "valid");

  const Scratch scratch;
  const std::string gbk = scratch.write("gbk.shuffle", "# \xCF\xB4\xC5\xC6\r\nswap a[0], a[random(0, 1)]\r\n");
  const std::string certificate = certificate_of({"check", gbk, "-n", "2"});
  CHECK(contains(certificate, "\"hex\": \"2320cfb4c5c60d0a"));
  CHECK(verified(certificate, 0)["reason"] == "the shuffle is uniform at n = 2");
}

TEST_CASE("the kernel includes no logic of a front end, an engine or a prover") {
  const std::string includes = "grep -rhoP '#include \"\\K[^\"]+' proofs/kernel";
  CHECK(shell(includes + " | grep -vE '^(support|proofs/kernel)/' | sort -u").out ==
        "enumerate/graph/graph.hpp\nenumerate/graph/key_sort.hpp\nlanguages/pseudocode/syntax.hpp\n");
}

TEST_CASE("--certificate never costs a file") {
  const Scratch scratch;
  const std::string old = scratch.write("old.json", "kept");
  CHECK(run({"check", "redraw", "-n", "3..", "--certificate", old}).status == 3);
  CHECK(scratch.read("old.json") == "kept");
  const std::string program = scratch.write("mine.shuffle", "swap a[0], a[0]");
  CHECK(run({"check", program, "--certificate", program}).status == 2);
  CHECK(scratch.read("mine.shuffle") == "swap a[0], a[0]");
  CHECK(run({"check", "naive", "--certificate", scratch.path("no/such/folder.json")}).status == 2);
}

}  // namespace
}  // namespace shuffleproof::testing
