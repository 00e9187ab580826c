// The grades in each format, as the programs that take them in would read them.
#include <set>

#include "tests/grading/classroom.hpp"

namespace shuffleproof::testing {
namespace {

// One of each verdict, under names that each format could take for markup.
void hand_in_awkward_names(const Classroom& room) {
  room.hand_in("=1+1.py", fair_python);
  room.hand_in("a, \"b\"/deck.py", naive_python);
  room.hand_in("b<i>&\x01\xff/deck.py", python_shuffle("n + 1"));
  room.hand_in("c\nd.pdf", "");
  room.hand_in("e/one.py", fair_python);
  room.hand_in("e/two.py", naive_python);
}

TEST_CASE("CSV has the seven columns, and names stay text") {
  const Classroom room;
  hand_in_awkward_names(room);
  const std::string csv = room.shell_here("shuffleproof grade class -n 3 --points 10 --format csv").out;
  CHECK(csv.starts_with(
      "submission,verdict,score,file,function,sizes,feedback\n'=1+1.py,uniform,10,'=1+1.py,shuffle,3,"));
  for (const char* row : {"\n\"a, \"\"b\"\"\",biased,0,deck.py,shuffle,3,", "\nb<i>&\uFFFD\uFFFD,faulty,0,",
                          "\n\"c\nd.pdf\",error,0,,,,", "\ne,undecided,,,,,"}) {
    CHECK_MESSAGE(contains(csv, row), row);
  }
  CHECK(room.shell_here("shuffleproof grade class -n 3 --points 10 --format csv --threads 5").out == csv);
}

TEST_CASE("results.json has only Gradescope's keys, and no score for what is undecided") {
  const Classroom room;
  hand_in_awkward_names(room);
  const auto results =
      nlohmann::json::parse(room.shell_here("shuffleproof grade class -n 3 --points 2.5 --format gradescope").out);
  const std::set<std::string> keys{"score", "output", "test_name_format", "test_output_format", "tests"};
  for (const auto& item : results.items()) CHECK(keys.contains(item.key()));
  CHECK(results.at("score") == 2.5);
  CHECK(results.at("test_output_format") == "text");
  std::string summary;
  for (const nlohmann::json& test : results.at("tests")) {
    const std::set<std::string> test_keys{"name", "status", "score", "max_score", "tags", "output"};
    for (const auto& item : test.items()) CHECK(test_keys.contains(item.key()));
    CHECK(test.at("max_score") == 2.5);
    summary += test.value("status", "none") + ":" + test.value("score", nlohmann::json()).dump() + " ";
  }
  CHECK(summary == "passed:2.5 failed:0 failed:0 failed:0 none:null ");
}

TEST_CASE("the counts of JUnit XML are those of its test cases") {
  const Classroom room;
  hand_in_awkward_names(room);
  room.prepare("shuffleproof grade class -n 3 -o grades.xml");
  const auto value_of = [&](const std::string& path) {
    return room.shell_here("xmllint --xpath " + shell_quoted(path) + " grades.xml | tr -d '\\n'").out;
  };
  CHECK(value_of("concat(//@tests, //@failures, //@errors, //@skipped)") == "5211");
  CHECK(value_of("concat(count(//testcase), count(//failure), count(//error), count(//skipped))") == "5211");
  CHECK(value_of("string(/testsuites/testsuite/testcase[failure/@type = 'biased']/@name)") == "a, \"b\"");
}

TEST_CASE("a class without submissions has an empty table, and one that is not there has none") {
  const Classroom room;
  room.prepare("mkdir class");
  CHECK(room.grade().empty());
  CHECK(nlohmann::json::parse(room.shell_here("shuffleproof grade class --format gradescope").out).at("score") == 0);
  for (const std::string arguments : {"missing", "class --points -1", "class --points nan", "class --starter missing"})
    CHECK_MESSAGE(room.shell_here("shuffleproof grade " + arguments).status == 2, arguments);
}

TEST_CASE("the Gradescope set-up of the docs grades a submission") {
  const Classroom room;
  // In place of building, this script puts the program under test where a build would.
  room.write("checkout/scripts/run",
             "mkdir -p build && ln -sf \"$(command -v shuffleproof)\" build/ && exec build/shuffleproof \"$@\"\n");
  room.write("autograder/submission/deck.py", fair_python);
  const std::string recipe = shell("sed -n '/^git archive/,/^```/p' docs/grading.md | head -n -1").out;
  REQUIRE(shell("cp -r examples " + shell_quoted(room.path("checkout"))).status == 0);
  room.prepare(
      "cd checkout && git init -q && git add . && git -c user.name=test -c user.email=test commit -qm all &&\n" +
      recipe);
  // What Gradescope's specification says that it does with the zip.
  room.prepare(R"(cd autograder && mkdir results && unzip -q ../checkout/autograder.zip -d source &&
                  cp source/run_autograder . && bash "$PWD/source/setup.sh" && ./run_autograder)");
  CHECK(nlohmann::json::parse(room.read("autograder/results/results.json")).at("score") == 10);
}

}  // namespace
}  // namespace shuffleproof::testing
