// What `report` puts on the page, and what it does with a part or an input that fails. tests/browser/ uses the page.
#include "tests/report/readers.hpp"

namespace shuffleproof::testing {
namespace {

TEST_CASE("the page is the same on any number of threads, and small at nine cards") {
  const std::string page = output_of("shuffleproof report naive fisher-yates -n 9 --threads 1");
  CHECK(page == output_of("shuffleproof report naive fisher-yates -n 9 --threads 3"));
  CHECK(page.size() < 2'000'000);
  CHECK(contains(page, "6,879 of 387,420,489 paths"));
  CHECK(contains(page, "all the orders, likeliest first"));
}

TEST_CASE("the page and the file have the same drawing") {
  const std::string file = output_of("shuffleproof paths naive -n 3 --format svg");
  const std::size_t start = file.find('\n', file.find("<g transform")) + 1;
  CHECK(contains(output_of("shuffleproof report naive"), file.substr(start, file.rfind("</g>") - start)));
}

TEST_CASE("a part that is out of reach says so, and gives way to a smaller size") {
  const std::string large = output_of("shuffleproof report naive -n 54");
  CHECK(contains(large, "<b>naive</b> at <i>n</i> = 54 is out of reach"));
  CHECK(contains(large, "naive, n = 4: 256 paths to 24 orders"));
  CHECK(contains(large, "naive, n = 54: the chance of each card"));
  CHECK(contains(output_of("shuffleproof report random-pairs"), "out of reach: there are 729 paths"));
  const std::string overflows = "for i = 1 to n - 1 { swap a[i], a[random(0, i)] }; if n > 10 { x = 2^2^2^2^2^2 }";
  CHECK(contains(run({"report", "-e", overflows}).out, "</i> = 52 is out of reach"));
}

TEST_CASE("a faulty shuffle shows its failing path") {
  const Finished finished = run({"report", "-e", "for i = 0 to n - 1 {\n swap a[i], a[random(i, n)]\n}"});
  CHECK(finished.status == 1);
  CHECK(contains(finished.out, "a path that fails"));
  CHECK(contains(finished.out, "a[2] is outside the array"));
  CHECK_FALSE(contains(finished.out, "a[3] is outside the array"));  // the verdict and the path are of one size
}

TEST_CASE("the verdict is never better than what the figures show") {
  const std::string fair = "for i = 1 to n - 1 { swap a[i], a[random(0, i)] }\n";
  CHECK(contains(run({"report", "-e", fair + "if n > 40 { swap a[0], a[n] }"}).out, "badge faulty\""));
  CHECK(contains(run({"report", "-e", "if n < 40 {\n" + fair + "}"}).out, "badge biased\""));
}

TEST_CASE("a verdict at the size asked for is followed by anything worse that the figures show") {
  const std::string two_cards = output_of("shuffleproof report naive -n 2");
  CHECK(contains(two_cards, "badge uniform\""));
  CHECK(contains(two_cards, "show that it is <strong>biased at n&nbsp;=&nbsp;3</strong>"));
  CHECK(contains(output_of("shuffleproof report -e 'for i = 51 downto 1 { swap a[i], a[random(0, i)] }' -n 52"),
                 "show that it is <strong>faulty at n&nbsp;=&nbsp;3</strong>"));
  CHECK_FALSE(contains(output_of("shuffleproof report naive fisher-yates -n 3"), "class=\"caveat\""));
}

TEST_CASE("a fault at a size that no figure reaches still has its path") {
  const Finished finished = run({"report", "-e", "if n == 200 { swap a[0], a[random(0, n)] }", "-n", "200"});
  CHECK(finished.status == 1);
  CHECK(contains(finished.out, "n = 200: a path that fails"));
}

TEST_CASE("what is out of reach for several shuffles is said once") {
  const std::string page = output_of("shuffleproof report naive sattolo -n 52");
  CHECK(contains(page, "<b>naive</b>, <b>sattolo</b> at <i>n</i> = 52 are out of reach"));
  CHECK(occurrences(page, "out of reach") == 1);
}

TEST_CASE("the title names the files only if that tells them apart") {
  const Scratch scratch;
  const auto copy = [&](const std::string& name) { return shell_quoted(scratch.write(name, "")); };
  CHECK(contains(output_of("shuffleproof report naive " + copy("p.shuffle")), "<h1>Are naive and p.shuffle fair?"));
  CHECK(contains(output_of("shuffleproof report naive " + copy("naive")), "<h1>Which of these 2 shuffles are fair?"));
  CHECK(contains(output_of("shuffleproof report " + copy(std::string(99, 'p'))), "<h1>Is this shuffle fair?"));
}

TEST_CASE("a shuffle that redraws is not said to have paths of unequal chance") {
  CHECK(contains(output_of("shuffleproof report redraw"), "its paths are endless"));
  CHECK(contains(output_of("shuffleproof report coin-sort"), "These paths differ in chance"));
}

TEST_CASE("an input that cannot be read costs only its own part") {
  const Scratch scratch;
  const std::string path = scratch.write("page.html", "kept");
  CHECK(run({"report", "missing.shuffle", "-o", path}).status == 2);
  CHECK(run({"report", "missing.shuffle", "-e", "swap", "-o", path}).status == 2);
  CHECK(scratch.read("page.html") == "kept");

  const Finished finished = run({"report", "missing.shuffle", "naive", "-o", path});
  CHECK(finished.status == 2);
  CHECK(contains(finished.err, "missing.shuffle"));
  CHECK(contains(scratch.read("page.html"), "<b>missing.shuffle</b> is left out"));
  CHECK(contains(scratch.read("page.html"), "27 paths do not go evenly into 6 orders"));
}

TEST_CASE("a C file gets every part, or those that its fixed deck allows") {
  const Scratch scratch;
  const std::string loop = "for (int i = 0; i < N; i++) { int j = rand() % N, t = a[i]; a[i] = a[j]; a[j] = t; }";
  const auto page_of = [&](const std::string& signature) {
    const std::string file = scratch.write("deal.c", "#include <stdlib.h>\n" + signature + " {\n" + loop + "\n}\n");
    return output_of("shuffleproof report " + shell_quoted(file));
  };
  const std::string any_size = page_of("void shuffle(int *a, int N)");
  CHECK(contains(any_size, "27 paths do not go evenly into 6 orders"));
  CHECK_FALSE(contains(any_size, "out of reach"));

  const std::string fixed = page_of("#define N 28\nint a[N];\nvoid shuffle(void)");
  CHECK(contains(fixed, "= 3 is out of reach: "));
  CHECK(contains(fixed, "the code fixes its deck at 28 cards"));
  CHECK(contains(fixed, "n = 28: the chance of each card"));
}

TEST_CASE("a program saved on Windows gives the same page") {
  const auto page_of = [](std::string_view program) {
    const Scratch scratch;
    scratch.write("p.shuffle", program);
    return output_of("cd " + shell_quoted(scratch.folder()) + "; shuffleproof report p.shuffle");
  };
  CHECK(page_of("\xEF\xBB\xBF# One swap\r\n\r\nswap a[0], a[random(0, n - 1)]\r\n") ==
        page_of("# One swap\n\nswap a[0], a[random(0, n - 1)]\n"));
}

}  // namespace
}  // namespace shuffleproof::testing
