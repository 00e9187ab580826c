// Every figure, table and page can be made for every goal, from the least size up.
#include <fmt/core.h>

#include "tests/report/readers.hpp"

namespace shuffleproof::testing {
namespace {

TEST_CASE("each goal has all its figures and tables, whether the shuffle meets it or not") {
  for (const std::string goal :
       {"--take 1", "--take -2", "--take 2 --goal order", "--goal set", "--goal derangement", "--goal cycle"}) {
    for (const std::string shuffle : {"sattolo", "naive", "-e 'x = 1'"}) {
      const std::string page = output_of(fmt::format(
          "set -e; for n in 2 4 6; do for command in count 'count --summary' 'count --top 3' 'count --sort count' "
          "positions; do for format in text svg; do echo $command $n $format >&2; "
          "shuffleproof $command {0} -n $n {1} --format $format > /dev/null; done; done; done; "
          "shuffleproof report -n 4 {0} {1}",
          shuffle, goal));
      CHECK_MESSAGE(!contains(page, "nan"), shuffle, " ", goal);
      CHECK_MESSAGE(contains(page, "class=\"bar\""), shuffle, " ", goal);
    }
  }
}

TEST_CASE("the figures of a goal name its outcomes") {
  const std::string bars = output_of("shuffleproof count naive -n 3 --goal derangement --format svg");
  CHECK(contains(bars, "27 paths to 2 derangements"));
  CHECK(contains(bars, "1 2 3: 4 of 27 paths, not a derangement"));
  CHECK(contains(output_of("shuffleproof count naive -n 4 --take 2 --summary --format svg"),
                 "256 paths do not go evenly into 6 sets"));
  const std::string taken = output_of("shuffleproof positions naive -n 4 --take 1 --format svg");
  CHECK(contains(taken, "card 2: 75/256"));
  CHECK_FALSE(render_svg(taken).empty());
}

TEST_CASE("one path stands in for a tree that is too large") {
  const std::string page =
      output_of("shuffleproof report -e 'for i = 0 to 4 { swap a[i], a[random(i, n - 1)] }; return a[0..4]'");
  CHECK(contains(page, "there are 2,520 paths"));
  CHECK(contains(page, "This path has chance 1/2520, and deals the set"));
}

}  // namespace
}  // namespace shuffleproof::testing
