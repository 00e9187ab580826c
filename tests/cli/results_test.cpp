// What the commands print, as scripts rely on it.
#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/process.hpp"

namespace shuffleproof::testing {
namespace {

using nlohmann::json;

json results_of(const std::string& arguments, int status = 0) {
  const Finished finished = shell("shuffleproof " + arguments + " --format json");
  CHECK_MESSAGE(finished.status == status, finished.err);
  return json::parse(finished.out);
}

TEST_CASE("count as JSON") {
  CHECK(results_of("count sattolo -n 2") ==
        R"([{"shuffle": "sattolo", "goal": "order", "n": 2, "verdict": "biased", "total": "1", "reached": 1,
    "min": "0", "max": "1", "total_variation": "1/2",
    "counts": [{"order": [1,2], "count": "0"}, {"order": [2,1], "count": "1"}]}])"_json);
  const json range = results_of("count naive -n 3..5 --summary");
  CHECK(range.size() == 3);
  CHECK(range[2]["max"] == "47");
  CHECK_FALSE(range[2].contains("counts"));
  CHECK(results_of("count naive -n 3 --top 2")[0]["counts"] ==
        R"([{"order": [1,3,2], "count": "5"}, {"order": [2,1,3], "count": "5"}])"_json);
}

TEST_CASE("--top is the head of --sort count, and both descend") {
  const std::string rows = "shuffleproof count naive -n 9 --format csv ";
  CHECK(shell(rows + "--sort count | head -n 501").out == shell(rows + "--top 500").out);
  CHECK(shell(rows + "--sort count | tail -n +2 | cut -d, -f4 | sort -c -n -r").status == 0);
}

TEST_CASE("each input gets its own result, in order, and the status is the highest") {
  const json results = results_of("count cut -e 'x = ' offset-draw no/such.shuffle -e '' -n 3 --summary", 2);
  std::vector<std::string> verdicts;
  for (const json& result : results) verdicts.push_back(result["verdict"]);
  CHECK(verdicts == std::vector<std::string>{"biased", "error", "faulty", "error", "biased"});
  CHECK(results_of("count offset-draw -n 3", 1)[0]["line"] == 8);
  CHECK(results_of("count naive -n 52", 3)[0]["verdict"] == "undecided");
}

TEST_CASE("paths, positions and draws as JSON") {
  const json paths = results_of("paths naive -n 3")[0]["paths"];
  CHECK(paths.size() == 27);
  CHECK(paths[0] == R"({"draws": [0,0,0], "order": [3,1,2], "probability": "1/27"})"_json);
  CHECK(paths[5]["order"] == json{1, 2, 3});
  CHECK(paths[24]["order"] == json{2, 1, 3});
  CHECK(results_of("paths naive -n 3 --to 2,1,3")[0]["paths"].size() == 5);
  CHECK(results_of("paths sattolo -n 3 --to 1,2,3")[0]["paths"].empty());
  CHECK(results_of("paths fisher-yates -n 1")[0]["paths"] ==
        R"([{"draws": [], "order": [1], "probability": "1"}])"_json);
  CHECK(results_of("positions naive -n 3")[0]["probabilities"][1] == json{"10/27", "8/27", "1/3"});
  CHECK(results_of("draws redraw -n 3 --at-most 3") ==
        R"([{"shuffle": "redraw", "goal": "order", "n": 3, "expected": "11/2", "at_most": "2/9"}])"_json);
}

TEST_CASE("trace replays draws, a fault's witness too, and deals the same from a seed") {
  CHECK(results_of("trace naive -n 3 --draws 2,2,0")[0]["order"] == json{2, 1, 3});
  CHECK(results_of("trace -e 'swap a[0], a[random(0, n)]' -n 3 --draws 3", 1)[0]["verdict"] == "faulty");
  CHECK(results_of("trace -e 'x = random(0, 1); repeat {} until random(0, 1) > x' -n 3 --draws 1", 1)[0]["verdict"] ==
        "faulty");
  const json deal = results_of("trace fisher-yates -n 54 --seed 1")[0];
  CHECK(deal["order"].dump().starts_with("[49,28,25,2,33,12,52,7,37,38,"));
  const std::string draws = deal["draws"].dump();
  CHECK(results_of("trace fisher-yates -n 54 --draws " + draws.substr(1, draws.size() - 2))[0] == deal);
}

TEST_CASE("the same bytes come with any thread count, engine and locale") {
  const std::string expected = shell("shuffleproof count naive top-to-random -n 7").out;
  CHECK(expected.size() > 5040 * 20);
  CHECK(shell("LC_ALL=C COLUMNS=40 shuffleproof count naive top-to-random -n 7 --threads 3 --method walk").out ==
        expected);
}

TEST_CASE("on a terminal the text fits, and has colour unless NO_COLOR is set") {
  const std::string on_terminal =
      "TERM=xterm script -qec 'stty cols 60; shuffleproof count naive cut sattolo riffle -n 4' /dev/null";
  CHECK(contains(shell("NO_COLOR= " + on_terminal).out, "\x1b["));
  CHECK_FALSE(contains(shell("NO_COLOR=1 " + on_terminal).out, "\x1b["));
  CHECK(std::stoi(shell("NO_COLOR=1 " + on_terminal + " | LC_ALL=C.UTF-8 wc -L").out) <= 60);
  CHECK_FALSE(contains(shell("shuffleproof count naive -n 3").out, "\x1b["));
}

}  // namespace
}  // namespace shuffleproof::testing
