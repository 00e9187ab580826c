// Answers found in other ways: by hand, by closed forms, and in the OEIS (A192053, A000085, A013520).
#include <algorithm>

#include "enumerate/engines/draws.hpp"
#include "enumerate/engines/positions.hpp"
#include "support/numbers.hpp"
#include "tests/enumerate/shuffles.hpp"

namespace shuffleproof::testing {
namespace {

TEST_CASE("the catalogue at three and four cards") {
  struct Known {
    const char* name;
    const char* three;
    std::uint64_t reached;
    const char* likeliest;
    const char* variation;
  };
  const char* const fair = "1 1 1 1 1 1 of 6";
  for (const Known& known : {Known{"naive", "4 5 5 5 4 4 of 27", 24, "15/256", "25/384"},
                             {"fisher-yates", fair, 24, "1/24", "0"},
                             {"fisher-yates-forward", fair, 24, "1/24", "0"},
                             {"random-shuffle", fair, 24, "1/24", "0"},
                             {"redraw", fair, 24, "1/24", "0"},
                             {"rejection", fair, 24, "1/24", "0"},
                             {"sattolo", "0 0 0 1 1 0 of 2", 6, "1/6", "3/4"},
                             {"short-range", "0 2 0 2 2 2 of 8", 18, "5/81", "1/4"},
                             {"random-pairs", "135 126 126 108 108 126 of 729", 24, "35/512", "39/512"},
                             {"top-to-random", "5 4 5 5 4 4 of 27", 24, "15/256", "11/64"},
                             {"cut", "1 0 0 1 1 0 of 3", 4, "1/4", "5/6"},
                             {"riffle", "5590 5461 5461 5461 5461 5334 of 32768", 24, "366145/8388608", "9557/1048576"},
                             {"coin-sort", "2 1 2 1 1 1 of 8", 24, "1/8", "7/24"}}) {
    INFO(std::string(known.name));
    CHECK(listed(counts_of(known.name, 3)) == known.three);
    const Counts four = counts_of(known.name, 4);
    CHECK(four.reached == known.reached);
    CHECK(fraction(four.likeliest[0].count, four.total) == mpq_class(known.likeliest));
    CHECK(four.total_variation == mpq_class(known.variation));
  }
  CHECK(listed(counts_of("rejection-off-by-one", 3)) ==
        "178935126 178935126 178946048 178962432 178946048 178951509 of 1073676289");
  CHECK_FALSE(counts_of("rejection-off-by-one", 4).uniform());
  CHECK(find_fault(graph_of("offset-draw", 3)).value().fault.kind == FaultKind::empty_range);
  CHECK(find_fault(graph_of("offset-draw", 4)).value().fault.kind == FaultKind::empty_range);
  CHECK(listed(counts_of("riffle", 3, {.parameters = {{"k", 1}}})) == "4 1 1 1 1 0 of 8");
}

TEST_CASE("the catalogue's samplers, derangements and TimSort deal the known chances") {
  const auto chances = [](const char* name, int cards, std::optional<Goal> goal = std::nullopt) {
    const Counts counts = counts_of(name, cards, {.goal = goal});
    std::string text;
    for (std::uint64_t rank = 0; rank < counts.table.size(); ++rank) {
      if (counts.table.at(rank) != 0) text += fraction(counts.table.at(rank), counts.total).get_str() + " ";
    }
    return text;
  };
  for (const char* name : {"partial", "reservoir", "selection", "floyd"})
    CHECK(chances(name, 4, Goal::set) == "1/6 1/6 1/6 1/6 1/6 1/6 ");
  CHECK(counts_of("reservoir", 4, {.goal = Goal::order}).reached == 7);
  CHECK(listed(counts_of("reservoir-off-by-one", 4)) == "0 1 1 1 1 2 of 6");
  CHECK(chances("secret-santa", 4) == "1/9 1/9 1/9 1/9 1/9 1/9 1/9 1/9 1/9 ");
  CHECK(chances("secret-santa-hat", 4) == "4/31 2/31 4/31 3/31 3/31 3/31 6/31 3/31 3/31 ");
  CHECK(chances("coin-timsort", 3) == "3/8 1/16 1/8 1/16 1/16 5/16 ");
}

TEST_CASE("a catalogue entry says what is wrong with it exactly when something is") {
  CHECK(catalogue().size() == 23);
  for (const CatalogueEntry& entry : catalogue()) {
    const std::string name(entry.name);
    const bool is_wrong = find_fault(graph_of(name, 4)) || !counts_of(name, 4).uniform();
    INFO(name);
    CHECK(entry.summary().ends_with('.'));
    CHECK(entry.mistake().ends_with('.') == is_wrong);
  }
}

TEST_CASE("the naive swap up to ten cards") {
  struct Known {
    long most;
    long to_identity;
    long to_derangements;
    const char* variation;
  };
  int n = 0;
  for (const Known& known : {Known{1, 1, 0, "0"},
                             {2, 2, 2, "0"},
                             {5, 4, 9, "1/18"},
                             {15, 10, 100, "25/384"},
                             {47, 26, 1237, "3157/37500"},
                             {159, 76, 18896, "2285/23328"},
                             {543, 232, 337663, "33288799/296475480"},
                             {1931, 764, 6941194, "16326559/132120576"},
                             {6879, 2620, 161357425, "233761257847/1735643790720"},
                             {25118, 9496, 4186540456, "819933037817/5670000000000"}}) {
    const Counts counts = counts_of("naive", ++n);
    CAPTURE(n);
    CHECK(counts.total == power(n, n));
    CHECK(counts.likeliest[0].count == known.most);
    CHECK(counts.rarest.count == power(2, n - 1));
    CHECK(counts.table.at(0) == known.to_identity);
    CHECK(counts.total_variation == mpq_class(known.variation));

    long to_derangements = 0;
    long even_less_odd = 0;
    Order order = first_order(n);
    for (std::uint64_t rank = 0; rank < counts.table.size(); ++rank, std::ranges::next_permutation(order)) {
      const auto count = static_cast<long>(counts.table.limbs_at(rank)[0]);
      bool leaves_a_card = false;
      std::uint64_t inversions = 0;
      for (std::uint64_t position = 0, digits = rank; position < order.size(); digits /= ++position) {
        leaves_a_card |= order[position] == position;
        inversions += digits % (position + 1);
      }
      to_derangements += leaves_a_card ? 0 : count;
      even_less_odd += inversions % 2 == 0 ? count : -count;
    }
    CHECK(to_derangements == known.to_derangements);
    CHECK(even_less_odd == power(2 - n, n));
  }
}

TEST_CASE("riffles follow the formula of Bayer and Diaconis, in counters of several limbs too") {
  for (const int k : {1, 2, 7, 30}) {
    for (const int n : {4, 7}) {
      const Counts counts = counts_of("riffle", n, {.parameters = {{"k", k}}});
      for (std::uint64_t rank = 0; rank < counts.table.size(); ++rank) {
        const Order order = order_at(rank, n);
        int rising_sequences = 1;
        for (int card = 1; card < n; ++card)
          rising_sequences += std::ranges::find(order, card) < std::ranges::find(order, card - 1) ? 1 : 0;
        mpz_class ways = power(2, k) + n - rising_sequences;
        mpz_bin_ui(ways.get_mpz_t(), ways.get_mpz_t(), n);
        REQUIRE(fraction(counts.table.at(rank), counts.total) == fraction(ways, power(2, k * n)));
      }
    }
  }
}

TEST_CASE("the naive swap's positions at 54 cards follow the closed form") {
  constexpr int n = 54;
  const PositionTable table = position_table(graph_of("naive", n), {.threads = 2});
  const auto q = [](int exponent) { return fraction(power(n - 1, exponent), power(n, exponent)); };
  for (int v = 0; v < n; ++v) {
    for (int u = 0; u < n; ++u) {
      const mpq_class later = v <= u ? mpq_class((1 - q(v)) * q(n - u - 1)) : q(n - u - 1);
      REQUIRE(table.chance(v, u) == (q(v) + later) / n);
    }
  }
  CHECK(decimal(table.chance(53, 0) * n, 5) == "0.74265");
  CHECK(decimal(table.chance(1, 0) * n, 6) == "1.3528");
}

TEST_CASE("redrawing takes n H(n) draws") {
  const Graph graph = graph_of("redraw", 54);
  mpq_class expected;
  for (int k = 1; k <= 54; ++k) expected += fraction(54, k);
  CHECK(expected_draws(graph) == expected);
  CHECK(chance_of_at_most(graph, 53) == 0);
  CHECK(chance_of_at_most(graph, 54) == fraction(factorial(54), power(54, 54)));
  CHECK(decimal(chance_of_at_most(graph, 108), 6) == "8.11347e-5");
  CHECK(chance_of_at_most(graph_of("naive", 5), UINT64_MAX) == 1);
}

TEST_CASE("--rand-max gives the low remainders an extra chance") {
  CHECK(listed(counts_of("fisher-yates", 3, {.rand_max = 32767})) == "10922 10923 10922 10923 10923 10923 of 65536");
  const PositionTable table = position_table(graph_of("fisher-yates", 54, {.rand_max = 32767}), Resources{});
  for (int card = 0; card < 54; ++card) CHECK(table.chance(card, 53) == fraction(card < 44 ? 607 : 606, 32768));
  CHECK(listed(counts_of("swap a[0], a[random(0, 2)]", 3, {.rand_max = 1})) == "1 0 1 0 0 0 of 2");
  CHECK(counts_of("fisher-yates", 2, {.rand_max = UINT64_MAX}).uniform());
}

TEST_CASE("a retry loop that moves cards is solved exactly") {
  // The exchange happens an odd number of times with chance 1/2 + 1/8 + ... = 2/3.
  const char* const exchange = "repeat { swap a[0], a[1] } until random(0, 1)";
  CHECK(listed(counts_of(exchange, 2)) == "1 2 of 3");
  CHECK(expected_draws(graph_of(exchange, 52)) == 2);
  CHECK(position_table(graph_of(exchange, 52), Resources{}).chance(0, 1) == mpq_class(2, 3));
  CHECK(counts_of("repeat { for i = 1 to n - 1 { swap a[i], a[random(0, i)] } } until random(0, 1)", 5).uniform());
  // Drawing again whenever every card stayed shares the identity's chance among the rest.
  CHECK(listed(counts_of("repeat { moved = 0\nfor i = 1 to n - 1 { j = random(0, i); swap a[i], a[j]; if j != i { "
                         "moved = 1 } }\n} until moved",
                         3)) == "0 1 1 1 1 1 of 5");
}

}  // namespace
}  // namespace shuffleproof::testing
