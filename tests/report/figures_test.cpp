// The figures as files: what they say, that they render outside a browser, and what is refused.
#include "tests/report/readers.hpp"

namespace shuffleproof::testing {
namespace {

std::string figure(const std::string& arguments) { return output_of("shuffleproof " + arguments + " --format svg"); }

TEST_CASE("every figure renders, down to one card and up to a real deck") {
  for (const char* arguments : {"count naive -n 1",
                                "count naive -n 1 --summary",
                                "count naive -n 1..2 --summary",
                                "count naive sattolo riffle cut -n 4",
                                "count naive -n 5 --sort count",
                                "count cut coin-sort fisher-yates -n 7",
                                "count rejection-off-by-one -n 6",
                                "count riffle -n 6 --set k=400",
                                "count riffle -n 2..4 --set k=1200 --summary",
                                "count sattolo -n 4 --top 24",
                                "count riffle -n 7 --summary",
                                "count fisher-yates -n 2..5 --summary",
                                "paths fisher-yates -n 1",
                                "paths naive -n 4",
                                "paths redraw -n 3",
                                "paths sattolo -n 3 --to 1,2,3",
                                "paths sattolo -n 8 --to 1,2,3,4,5,6,7,8",
                                "positions naive -n 1",
                                "positions riffle -n 9",
                                "positions cut -n 52",
                                "positions naive -n 120"}) {
    INFO(arguments);
    const std::string svg = figure(arguments);
    for (const char* unwanted : {"nan", "inf", "=\"-", "<style", "var("}) CHECK_FALSE(contains(svg, unwanted));
    CHECK(render_svg(svg).starts_with("\x89PNG"));
  }
}

TEST_CASE("the bars hold the counts, and the curve names the extremes") {
  const std::string bars = figure("count naive -n 3");
  CHECK(occurrences(bars, R"(class="bar")") == 6);
  CHECK(contains(bars, R"(data-order="1 2 3" data-count="4")"));
  CHECK(contains(bars, R"(data-order="2 3 1" data-count="5")"));
  CHECK(occurrences(figure("count naive -n 9 --top 7"), R"(class="bar")") == 7);
  CHECK(contains(figure("count naive -n 9 --top 7"), R"(data-count="6879")"));

  const std::string curve = figure("count naive -n 9");
  CHECK(curve.size() < 30'000);
  CHECK(contains(curve, ">6.44 times fair<"));  // 6879 × 9! / 9^9
  CHECK(contains(curve, ">0.24 times fair<"));  // 2^8 × 9! / 9^9
}

TEST_CASE("on a log scale, orders that never come up lie at 0") {
  const std::string curve = figure("count cut -n 8");
  CHECK(contains(curve, "(log scale)"));
  CHECK(contains(curve, ">0</text>"));
  CHECK_FALSE(contains(curve, ">0.1</text>"));
}

TEST_CASE("the pigeonhole picture has a dot for each path, and does not take an even split for fairness") {
  CHECK(occurrences(figure("count naive -n 3 --summary"), "<circle") == 27);
  CHECK(occurrences(figure("count naive -n 4 --summary"), "<circle") == 256);
  CHECK(contains(figure("count -e 'swap a[0], a[random(0, 5) % 2]' -n 3 --summary"), "does not make one"));
}

TEST_CASE("the tree has a leaf for each path, and --to lights those that end there") {
  CHECK(occurrences(figure("paths naive -n 3"), "branch leaf") == 27);
  CHECK(occurrences(figure("paths naive -n 4"), "branch leaf") == 256);
  CHECK(contains(figure("paths naive -n 3 --to 2,1,3"), "5 paths to 2 1 3, with chance 5/27"));
  // Where the whole tree is too large, only those paths are drawn.
  CHECK(occurrences(figure("paths naive -n 5 --to 1,2,3,4,5"), "branch leaf") == 26);
}

TEST_CASE("the heat map gives its range, and warns when it is flat") {
  const std::string naive = figure("positions naive -n 54");
  CHECK(contains(naive, ">0.743 × fair<"));
  CHECK(contains(naive, ">1.35 × fair<"));
  CHECK(contains(figure("positions naive -n 3"), ">8/27<"));
  CHECK(contains(figure("positions cut -n 52"), "A flat map does not prove"));
  CHECK_FALSE(contains(figure("positions rejection-off-by-one -n 52"), "A flat map"));
}

TEST_CASE("a figure that is out of reach is refused, and the file is left alone") {
  const Scratch scratch;
  const std::string path = scratch.write("figure.svg", "kept");
  const auto refusal = [&](const std::string& arguments, int status) {
    const Finished finished = shell("shuffleproof " + arguments + " -o " + shell_quoted(path));
    CHECK(finished.status == status);
    CHECK(scratch.read("figure.svg") == "kept");
    return finished.err;
  };
  CHECK(contains(refusal("paths naive -n 5", 3), "there are 3,125 paths, and a tree shows up to 1,024"));
  CHECK(contains(refusal("paths cut -n 52", 3), "52 cards"));
  CHECK(contains(refusal("positions cut -n 1001", 3), "up to 1,000 cards"));
  CHECK(contains(refusal("count naive -n 52", 3), "too many"));
  CHECK(contains(refusal("count naive -n 9 --top 121", 2), "120 bars"));
  CHECK(contains(refusal("count offset-draw -n 3", 1), "empty range"));
}

}  // namespace
}  // namespace shuffleproof::testing
