// On generated programs, every way of getting an answer gives the same one.
#include <algorithm>

#include "enumerate/engines/draws.hpp"
#include "enumerate/engines/paths.hpp"
#include "enumerate/engines/positions.hpp"
#include "enumerate/engines/sweep/vector_code.hpp"
#include "enumerate/engines/trace.hpp"
#include "support/numbers.hpp"
#include "tests/enumerate/plain_runner.hpp"
#include "tests/enumerate/shuffles.hpp"
#include "tests/support/generated.hpp"

namespace shuffleproof::testing {
namespace {

constexpr std::size_t paths_to_follow = 1500;

bool same(const Counts& left, const Counts& right) {
  return left.total == right.total && left.table == right.table && left.likeliest == right.likeliest &&
         left.rarest == right.rarest && left.reached == right.reached && left.total_variation == right.total_variation;
}

bool engines_agree(const Graph& graph) {
  const Counts walked = count_orders(graph, {.method = Method::walk, .every_order = true, .top = 5}, {.threads = 2});
  for (std::size_t set = 0; set < sweep::vector_codes().size(); ++set) {
    const CountRequest request{.method = Method::sweep, .every_order = true, .top = 5, .instruction_set = set};
    if (!same(walked, count_orders(graph, request, {.threads = static_cast<int>(1 + set % 3)}))) return false;
  }
  return true;
}

// The figures that the digest finds a block at a time, found again from the whole table.
bool summary_fits_table(const Counts& counts) {
  const std::vector<std::uint64_t> ranks = counts.table.ranks_by_count();
  mpq_class distance;
  mpz_class sum;
  mpz_class common_factor;
  std::uint64_t reached = 0;
  std::uint64_t rarest = 0;
  for (std::uint64_t rank = 0; rank < ranks.size(); ++rank) {
    const mpz_class count = counts.table.at(rank);
    distance += abs(fraction(count, counts.total) - fraction(1, ranks.size())) / 2;
    sum += count;
    common_factor = gcd(common_factor, count);
    reached += count != 0 ? 1 : 0;
    if (count < counts.table.at(rarest)) rarest = rank;
  }
  return distance == counts.total_variation && sum == counts.total && reached == counts.reached &&
         rank_of(counts.rarest.order) == rarest && rank_of(counts.likeliest[0].order) == ranks[0] &&
         (counts.total_is_paths || common_factor == 1);
}

bool positions_fit_table(const Graph& graph, const Counts& counts) {
  std::vector<std::vector<mpz_class>> weights(graph.cards, std::vector<mpz_class>(graph.cards));
  for (std::uint64_t rank = 0; rank < counts.table.size(); ++rank) {
    const Order order = order_at(rank, graph.cards);
    for (int position = 0; position < graph.cards; ++position)
      weights[order[position]][position] += counts.table.at(rank);
  }
  const PositionTable table = position_table(graph, Resources{});
  for (int card = 0; card < graph.cards; ++card) {
    for (int position = 0; position < graph.cards; ++position) {
      if (table.chance(card, position) != fraction(weights[card][position], counts.total)) return false;
    }
  }
  return true;
}

TEST_CASE("paths, counts, traces and faults agree with running the program plainly") {
  int compared = 0;
  int faulty = 0;
  CHECK(holds_for_generated({.programs = 600, .faults = true}, [&](const std::string& program, int cards) {
    constexpr std::size_t most_draws = 30;
    const std::optional<std::vector<PlainPath>> plain = plain_paths(program, cards, most_draws, paths_to_follow);
    if (!plain) return true;
    const Graph graph = graph_of(program, cards);
    const std::optional<FaultPath> fault = find_fault(graph);
    if (std::ranges::any_of(*plain, [](const PlainPath& path) { return !path.order; })) {
      ++faulty;
      return fault.has_value();
    }
    if (fault) return false;
    ++compared;

    std::size_t listed_paths = 0;
    bool agrees = true;
    PathList(graph).for_each([&](const Path& path) {
      const PlainPath& expected = plain->at(listed_paths++);
      agrees &= std::ranges::equal(path.draws, expected.draws) && path.order == expected.order &&
                path.chance.value == expected.chance;
    });
    const Counts counts = count_orders(graph, {.every_order = true}, {});
    std::vector<mpq_class> chances(counts.table.size());
    mpq_class draws;
    for (const PlainPath& path : *plain) {
      chances[rank_of(path.order.value())] += path.chance;
      draws += path.chance * path.draws.size();
    }
    for (std::uint64_t rank = 0; rank < chances.size(); ++rank)
      agrees &= chances[rank] == fraction(counts.table.at(rank), counts.total);
    const bool equally_likely =
        std::ranges::all_of(*plain, [&](const PlainPath& path) { return path.chance == plain->front().chance; });
    const PlainPath& middle = (*plain)[plain->size() / 2];
    const Trace trace = trace_path(*shuffle_of(program)->machine(cards), cards, middle.draws);
    return agrees && listed_paths == plain->size() && counts.paths == plain->size() &&
           counts.total_is_paths == equally_likely && expected_draws(graph) == draws && trace.chance == middle.chance &&
           (trace.steps.empty() ? trace.first_cards : trace.steps.back().cards) == middle.order;
  }));
  CHECK(compared > 200);
  CHECK(faulty > 50);
}

TEST_CASE("with retry loops, the exact chances lie within what cutting the loops off leaves open") {
  CHECK(holds_for_generated(
      {.programs = 150, .most_cards = 3, .retries = true}, [](const std::string& program, int cards) {
        constexpr std::size_t most_draws = 7;
        const std::optional<std::vector<PlainPath>> plain = plain_paths(program, cards, most_draws, paths_to_follow);
        if (!plain) return true;
        const Counts counts = counts_of(program, cards);
        std::vector<mpq_class> found(counts.table.size());
        mpq_class finished;
        for (const PlainPath& path : *plain) {
          if (path.cut_off) continue;
          found[rank_of(path.order.value())] += path.chance;
          finished += path.chance;
        }
        for (std::uint64_t rank = 0; rank < found.size(); ++rank) {
          if (fraction(counts.table.at(rank), counts.total) < found[rank]) return false;
        }
        return summary_fits_table(counts) && chance_of_at_most(graph_of(program, cards), most_draws) == finished;
      }));
}

TEST_CASE("walk, sweep and positions agree, on every instruction set and thread count") {
  CHECK(holds_for_generated(
      {.programs = 120, .most_cards = 8, .retries = true}, [](const std::string& program, int cards) {
        const Graph graph = graph_of(program, cards);
        if (std::ranges::count(program, '\n') > 2 && cards > 5) return true;  // too many paths for a quick walk
        const Counts counts = counts_of(program, cards);
        return engines_agree(graph) && summary_fits_table(counts) && positions_fit_table(graph, counts);
      }));
}

TEST_CASE("walk and sweep agree at every width of counter") {
  // Each draw has many values for one position and one for each other, so the counts outgrow each width in turn.
  const char* const program =
      "param bits = 1\nfor i = 0 to 4 { j = random(0, 2^bits + n); if j >= n { j = 1 }; swap a[i], a[j] }";
  for (const int bits : {2, 3, 4, 6, 7, 12, 13, 26, 60}) {
    CAPTURE(bits);
    CHECK(engines_agree(graph_of(program, 8, {.parameters = {{"bits", bits}}})));
  }
  CHECK(engines_agree(graph_of("rejection-off-by-one", 9)));
}

TEST_CASE("threads share a large sweep without changing it") {
  const Graph graph = graph_of("top-to-random", 10);
  const Counts alone = count_orders(graph, {.top = 100}, {.threads = 1});
  CHECK(same(alone, count_orders(graph, {.top = 100}, {.threads = 3})));
  CHECK(std::ranges::is_sorted(alone.likeliest, std::greater(), &OrderCount::count));
}

TEST_CASE("the listed paths of a retry loop add up to the counts") {
  for (const char* program : {"redraw", "j = random(0, n); while j == n { j = random(0, n) }; swap a[0], a[j]",
                              "repeat { i = random(0, 2); j = random(0, 2) } until i != j; move a[i] to j",
                              "x = 1; while x > 0 and x < 4 { x = x + 2 * random(0, 1) - 1 }; swap a[0], a[x / 2]"}) {
    INFO(std::string(program));
    const Graph graph = graph_of(program, 3);
    const Counts counts = counts_of(program, 3);
    std::vector<mpq_class> chances(6);
    PathList(graph).for_each([&](const Path& path) { chances[rank_of(path.order)] += path.chance.value; });
    for (int rank = 0; rank < 6; ++rank) CHECK(chances[rank] == fraction(counts.table.at(rank), counts.total));
  }
  CHECK(PathList(graph_of("j = random(0, n); while j == n { j = random(0, n) }; swap a[0], a[j]", 3)).size() == 3);
}

}  // namespace
}  // namespace shuffleproof::testing
