// The rules that do without the whole graph: long-run and sort-by-keys.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include "enumerate/engines/count.hpp"
#include "enumerate/graph/faults.hpp"
#include "tests/proofs/steps.hpp"

namespace shuffleproof::testing {
namespace {

const std::string pair = "swap a[random(0, n - 1)], a[random(0, n - 1)]";
const std::string distinct_pair = "i = random(0, n - 1); repeat { j = random(0, n - 1) } until j != i; swap a[i], a[j]";

std::string repeated(const std::string& turns, const std::string& body) {
  return fmt::format("for t = 1 to {} {{ {} }}\n", turns, body);
}

TEST_CASE("long-run needs a long loop that is run once, no fault, and a prime that no chance has") {
  CHECK(step(repeated("10^9", pair), biased, "52", LongRun{}) == accepted);
  CHECK(step(repeated("10^9", distinct_pair), biased, "52", LongRun{}) == accepted);
  CHECK(step(repeated("7", repeated("1000", pair)), biased, "13", LongRun{}) == accepted);
  CHECK(step(repeated("1000", pair), uniform, "52", LongRun{}) == outcome_matches);
  CHECK(step(repeated("1000", pair), biased, "51..52", LongRun{}) == one_size);
  CHECK(step(repeated("1000", pair), biased, "2", LongRun{}) == prime_lacking);
  CHECK(step(repeated("1000", pair) + fisher_yates, biased, "5", LongRun{}) == prime_lacking);
  CHECK(step(repeated("1000", fisher_yates), biased, "5", LongRun{}) == prime_lacking);
  CHECK(step("repeat { " + repeated("20", pair) + " } until random(0, 3) == 0", biased, "4", LongRun{}) ==
        turns_bounded);
  for (const std::string& program :
       {repeated("16", pair), repeated("1000", "swap a[t % n], a[random(0, n - 1)]"),
        repeated("1000", "swap a[0], a[random(0, n)]"), repeated("1000", pair + "; if random(0, 1) { return a }")}) {
    CAPTURE(program);
    CHECK(step(program, biased, "5", LongRun{}) == subject_fits);
  }
}

TEST_CASE("whatever long-run calls biased is biased by a count of every path") {
  int accepted_steps = 0;
  for (const std::string& body :
       {pair, distinct_pair, std::string(fisher_yates), std::string("swap a[0], a[random(0, n - 1)]"),
        std::string("move a[0] to random(0, n - 1)"),
        std::string("repeat { j = random(0, 3) } until j < 3; move a[0] to j"),
        std::string("if random(0, 1) { swap a[0], a[1] }; k = 1 - k; if k { move a[0] to n - 1 }"),
        std::string("repeat { j = random(0, 3) } until j < 3; swap a[2], a[j]; swap a[1], a[random(0, 1)]")}) {
    for (const char* after : {"", "swap a[0], a[random(0, 1)]", "j = random(0, 2); swap a[j], a[2]"}) {
      for (const int cards : {3, 4}) {
        const std::string program = "k = 0\n" + repeated("17 + random(0, 1)", body) + after;
        CAPTURE(program);
        if (step(program, biased, std::to_string(cards).c_str(), LongRun{}) != accepted) continue;
        ++accepted_steps;
        const Graph graph = shuffle_of(program)->graph(cards);
        REQUIRE_FALSE(find_fault(graph));
        CHECK_FALSE(count_orders(graph, {}, {}).uniform());
      }
    }
  }
  CHECK(accepted_steps > 10);
}

TEST_CASE("sort-by-keys needs such a sort, two cards, and ties that tell") {
  const auto on = [](const KeySort& sort, std::int64_t cards) {
    return refusal(ShuffleSubject{.key_sort = [&](int) { return sort; }},
                   one_step(biased, {cards, cards}, SortByKeys{}));
  };
  CHECK(step("riffle a", biased, "1000", SortByKeys{}) == accepted);
  CHECK(step("riffle a", uniform, "52", SortByKeys{}) == outcome_matches);
  CHECK(step("riffle a", biased, "52", SortByKeys{}, {.take = 1, .goal = Goal::order}) == subject_fits);
  CHECK(step(fisher_yates, biased, "52", SortByKeys{}) == subject_fits);
  CHECK(on({.values = 6, .is_stable = true}, 1) == ties_tell);
  CHECK(on({.values = 6, .is_stable = true}, 3) == accepted);
  CHECK(on({.values = 6}, 3) == ties_tell);
  CHECK(on({.values = 6}, 5) == accepted);
}

}  // namespace
}  // namespace shuffleproof::testing
