// The programs in examples/ do what their comments say.
#include <array>

#include "tests/report/readers.hpp"

namespace shuffleproof::testing {
namespace {

struct Example {
  std::string name;
  std::string verdict;
  int orders_of_four_cards;
};

std::string summary(const std::string& name, const std::string& options) {
  return output_of("shuffleproof count examples/" + name + ".shuffle --summary --format json " + options);
}

TEST_CASE("each example has its verdict, and reaches the orders that it says") {
  const std::array examples{Example{"avoid-identity", "biased", 6}, Example{"cyclic-offset", "biased", 4},
                            Example{"inside-out", "uniform", 24},   Example{"random-swaps", "biased", 12},
                            Example{"redraw-flags", "uniform", 24}, Example{"sort-by-keys", "biased", 24}};
  CHECK(occurrences(output_of("ls examples"), ".shuffle\n") == examples.size());
  for (const Example& example : examples) {
    INFO(example.name);
    const Finished check = run({"check", "examples/" + example.name + ".shuffle", "-n", "3..5"});
    CHECK(contains(check.out, ": " + example.verdict + " "));
    CHECK(
        contains(summary(example.name, "-n 4"), "\"reached\": " + std::to_string(example.orders_of_four_cards) + ","));
  }
}

TEST_CASE("more swaps, or more keys, do not make a shuffle fair") {
  for (const char* k : {"10", "11", "100"}) {
    CHECK(contains(summary("random-swaps", std::string("-n 4 --set k=") + k), "\"reached\": 12,"));
  }
  // Three keys of 27 can be in ascending order in C(29, 3) ways, and in strictly descending order in C(27, 3).
  const std::string keys = summary("sort-by-keys", "-n 3 --set keys=27");
  CHECK(contains(keys, R"("max": "3654")"));
  CHECK(contains(keys, R"("min": "2925")"));
}

TEST_CASE("the cyclic offset has a flat heat map") {
  CHECK(contains(output_of("shuffleproof positions examples/cyclic-offset.shuffle -n 52"), "exactly 1/52"));
}

}  // namespace
}  // namespace shuffleproof::testing
