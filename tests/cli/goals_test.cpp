// Every command follows the goal, and runs once for each value of a range.
#include <doctest/doctest.h>

#include <map>
#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace shuffleproof::testing {
namespace {

using Json = nlohmann::json;
using Arguments = std::vector<std::string>;

const std::string reservoir = "param k = 2; for i = k to n - 1 { j = random(0, i); if j < k { a[j] = a[i] } }";
const std::string short_reservoir = "for i = 2 to n - 1 { j = random(0, i - 1); if j < 2 { a[j] = a[i] } }";

Json results(Arguments arguments) {
  arguments.insert(arguments.end(), {"--format", "json"});
  return Json::parse(run(arguments).out);
}

std::map<std::string, std::string> counts_in(const Json& result) {
  std::map<std::string, std::string> counts;
  for (const Json& row : result["counts"]) counts[row["order"].dump()] = row["count"];
  return counts;
}

TEST_CASE("count lists sets in ascending order, and ordered samples as they are dealt") {
  const Json sets = results({"count", "-e", short_reservoir, "-n", "4", "--take", "2"})[0];
  CHECK(sets["goal"] == "set");
  CHECK(sets["sample"] == 2);
  CHECK(counts_in(sets) ==
        std::map<std::string, std::string>{
            {"[1,2]", "0"}, {"[1,3]", "1"}, {"[1,4]", "1"}, {"[2,3]", "1"}, {"[2,4]", "1"}, {"[3,4]", "2"}});
  const Json pairs = results({"count", "-e", reservoir, "-n", "4", "--take", "2", "--goal", "order"})[0];
  CHECK(pairs["counts"].size() == 12);
  CHECK(pairs["reached"] == 7);
  const std::string text = run({"count", "-e", reservoir, "-n", "4", "--take", "2"}).out;
  for (const char* part : {"\nsets of 2 ", "\npaths per set ", "\nsets reached "})
    CHECK_MESSAGE(contains(text, part), text);
}

TEST_CASE("count reaches the small samples of a real deck, and starts where there is a sample") {
  CHECK(results({"count", "-e", reservoir + "; return a[0..k - 1]", "-n", "52", "--summary"})[0]["reached"] == 1326);
  const Json range = results({"count", "-e", reservoir, "-n", "1..20", "--take", "2", "--summary"});
  CHECK(range.size() == 19);
  CHECK(range[0]["n"] == 2);
}

TEST_CASE("count lists the derangements, and marks any other order that comes up") {
  CHECK(results({"count", "sattolo", "-n", "4", "--goal", "derangement"})[0]["counts"].size() == 9);
  const Json naive = results({"count", "naive", "-n", "3", "--goal", "derangement"})[0];
  CHECK(naive["wanted"] == "2");
  CHECK(naive["counts"][0] == Json::parse(R"({"order": [1,2,3], "count": "4", "wanted": false})"));
  CHECK(contains(run({"count", "naive", "-n", "3", "--goal", "cycle"}).out, "1 3 2 (5, not a cycle)"));
}

TEST_CASE("paths, trace and positions give the sample") {
  const auto of_reservoir = [](const char* command, const Arguments& more) {
    Arguments arguments{command, "-e", short_reservoir, "-n", "4", "--take", "2"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return results(arguments)[0];
  };
  const Json paths = of_reservoir("paths", {"--to", "4,3"})["paths"];
  CHECK(paths == Json::parse(R"([{"draws": [0,1], "order": [3,4], "probability": "1/6"},
                                 {"draws": [1,0], "order": [3,4], "probability": "1/6"}])"));
  CHECK(of_reservoir("paths", {"--to", "1,2,3,4"})["verdict"] == "error");
  CHECK(of_reservoir("trace", {"--draws", "1,0"})["order"].dump() == "[3,4]");
  CHECK(of_reservoir("trace", {"--draws", "1,0", "--goal", "order"})["order"].dump() == "[4,3]");
  CHECK(of_reservoir("positions", {})["probabilities"].dump() == R"([["1/3"],["1/3"],["2/3"],["2/3"]])");
  CHECK(of_reservoir("positions", {"--goal", "order"})["probabilities"][0].dump() == R"(["1/3","0"])");
  CHECK(of_reservoir("draws", {})["goal"] == "set");
}

TEST_CASE("check and verify name the goal") {
  const Scratch scratch;
  const std::string proof = scratch.path("proof.json");
  CHECK(run({"check", "-e", reservoir, "-n", "52", "--take", "2", "--certificate", proof})
            .out.starts_with("inline: uniform at n = 52, over sets of 2\n"));
  CHECK(results({"verify", proof})[0]["goal"] == "set");
  CHECK(results({"check", "-e", reservoir, "--set", "k=5", "--take", "5"})[0]["sizes"] == "5..6,52");
  CHECK(run({"check", "sattolo", "-n", "5", "--goal", "cycle"})
            .out.starts_with("sattolo: uniform at n = 5, over single cycles\n"));
  CHECK(results({"check", "naive"})[0]["goal"] == "order");
}

TEST_CASE("a range of values gives what each value gives alone, in one JSON array") {
  for (const Arguments& command :
       std::vector<Arguments>{{"count"}, {"paths"}, {"trace", "--seed", "1"}, {"positions"}, {"draws"}, {"check"}}) {
    const auto with = [&](const std::string& setting) {
      Arguments arguments = command;
      arguments.insert(arguments.end(), {"top-to-random", "-n", "3", "--set", setting});
      return results(arguments);
    };
    INFO(command.front());
    Json all = with("k=1..3");
    REQUIRE(all.size() == 3);
    for (int k = 1; k <= 3; ++k) {
      CHECK(all[k - 1]["set"] == Json{{"k", std::to_string(k)}});
      all[k - 1].erase("set");
      CHECK(all[k - 1] == with("k=" + std::to_string(k))[0]);
    }
  }
}

TEST_CASE("the runs of a range share one table, one figure or one page") {
  CHECK(shell("shuffleproof positions riffle -n 2 --set k=1..2 --format csv").out ==
        "shuffle,card,0,1\nriffle (k=1),1,3/4,1/4\nriffle (k=1),2,1/4,3/4\nriffle (k=2),1,5/8,3/8\nriffle "
        "(k=2),2,3/8,5/8\n");
  const std::string figure = shell("shuffleproof paths riffle -n 2 --set k=1..2 --format svg").out;
  CHECK(figure.rfind("<svg") == 0);
  CHECK(contains(figure, "riffle (k=2), n = 2"));
  CHECK(contains(shell("shuffleproof report top-to-random --set k=1..2").out,
                 "Are top-to-random (k=1) and top-to-random (k=2) fair?"));
}

TEST_CASE("ranges multiply, and a program without the parameter runs once") {
  const Json all = results({"draws", "-e", "param p = 0; param q = 0; for i = 1 to p * q { x = random(0, 1) }", "naive",
                            "-n", "2", "--set", "P=1..2", "--set", "q=3..4"});
  std::string expected;
  for (const Json& result : all) expected += result["expected"].get<std::string>() + " ";
  CHECK(expected == "3 4 6 8 2 ");
  CHECK(shell("shuffleproof count riffle -n 3 --set k=3..1").status == 2);
  CHECK(shell("shuffleproof count riffle -n 3 --set k=1..").status == 2);
  CHECK(shell("shuffleproof draws riffle -n 2 --set k=1..1001").status == 3);
}

}  // namespace
}  // namespace shuffleproof::testing
