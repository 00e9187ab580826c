// An expected file for each format and each figure. After a deliberate change, run with UPDATE_EXPECTED=1 and read
// the difference.
#include <cstdlib>

#include "support/files.hpp"
#include "tests/report/readers.hpp"

namespace shuffleproof::testing {
namespace {

void expect(const std::string& path, const std::string& arguments) {
  INFO("shuffleproof ", arguments, " should give ", path);
  if (std::getenv("UPDATE_EXPECTED") != nullptr) output_of("shuffleproof " + arguments + " > " + path);
  CHECK(output_of("shuffleproof " + arguments) == read_file(path, std::size_t{1} << 20));
}

TEST_CASE("each format is as expected") {
  const std::string folder = "tests/report/expected/";
  const std::string count = "count naive coin-sort -n 3 --format ";
  expect(folder + "count.txt", count + "text");
  expect(folder + "count.csv", count + "csv");
  expect(folder + "count.json", count + "json");
  expect(folder + "count.md", count + "markdown");
  expect(folder + "count.tex", count + "latex");
  expect(folder + "worksheet.tex", "paths fisher-yates -n 3 --blank --format latex");
  expect(folder + "positions.md", "positions naive -n 3 --format markdown");
}

TEST_CASE("the figures in the README and the docs are what the program draws today") {
  const auto expect_image = [](const std::string& name, const std::string& arguments) {
    expect("docs/images/" + name + ".svg", arguments + " --format svg");
  };
  expect_image("bars", "count naive fisher-yates -n 3");
  expect_image("curve", "count naive -n 9");
  expect_image("pigeonhole", "count naive -n 3 --summary");
  expect_image("growth", "count naive fisher-yates -n 2..9 --summary");
  expect_image("tree", "paths naive -n 3 --to 2,1,3");
  expect_image("heat-map", "positions naive -n 52");
}

}  // namespace
}  // namespace shuffleproof::testing
