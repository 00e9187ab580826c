// Samples, derangements and cycles: known answers, and agreement with running each path plainly.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <random>
#include <set>
#include <sstream>

#include "enumerate/engines/draws.hpp"
#include "enumerate/engines/iteration.hpp"
#include "enumerate/engines/paths.hpp"
#include "enumerate/engines/positions.hpp"
#include "proofs/prover.hpp"
#include "proofs/subject.hpp"
#include "proofs/verify.hpp"
#include "support/numbers.hpp"
#include "tests/enumerate/plain_runner.hpp"
#include "tests/proofs/samplers.hpp"
#include "tests/support/generated.hpp"
#include "tests/support/process.hpp"

namespace shuffleproof::testing {
namespace {

using Chances = std::map<Order, mpq_class>;     // of the outcomes that come up
using Tally = std::map<std::string_view, int>;  // how often each rule was accepted

const ShuffleOptions deranging{.goal = Goal::derangement};

bool verifies(const CheckResult& result) {
  return result.certificate &&
         verify_text("test", to_json(std::span(&*result.certificate, 1))).at(0).validity == Validity::valid;
}

Chances chances_in(const Counts& counts) {
  Chances chances;
  for (std::uint64_t rank = 0; rank < counts.table.size(); ++rank) {
    if (counts.table.at(rank) != 0) chances[counts.space.at(rank)] = fraction(counts.table.at(rank), counts.total);
  }
  return chances;
}

TEST_CASE("the table of samples, from the command line") {
  std::ifstream table("tests/proofs/cases/samples/expected.tsv");
  std::string line;
  int rows = 0;
  for (std::getline(table, line); std::getline(table, line); ++rows) {
    std::istringstream fields(line);
    std::string file, options, verdict;
    std::getline(std::getline(std::getline(fields, file, '\t'), options, '\t'), verdict, '\t');
    const Finished finished =
        shell(fmt::format("cd tests/proofs/cases/samples && shuffleproof check {} {}", file, options));
    CHECK_MESSAGE(finished.out.starts_with(fmt::format("{}: {}", file, verdict)), line, "\n", finished.out,
                  finished.err);
  }
  CHECK(rows == 11);
}

TEST_CASE("known counts of samples and derangements") {
  CHECK(listed(counts_of(reservoir(), 4, taking(2))) == "2 2 2 2 2 2 of 12");
  CHECK(counts_of(reservoir(), 4, taking(2, Goal::order)).reached == 7);
  CHECK(listed(counts_of(reservoir("random(0, i - 1)"), 4, taking(2))) == "0 1 1 1 1 2 of 6");
  CHECK(listed(counts_of(partial_shuffle("random(0, n - 1)"), 4, taking(2))) == "4 2 2 3 3 2 of 16");
  CHECK(listed(counts_of(until_deranged(), 4, deranging)) == "0 0 0 0 0 0 0 1 0 1 1 0 0 1 0 0 1 1 1 0 0 0 1 1 of 9");
  CHECK(listed(counts_of(hat, 4, deranging)) == "0 0 0 0 0 0 0 4 0 2 4 0 0 3 0 0 3 3 6 0 0 0 3 3 of 31");

  const Counts pairs = counts_of(reservoir(), 52, taking(2));
  CHECK((pairs.uniform() && pairs.reached == 1326));
  // A try takes six draws, and 1,854 of the 5,040 orders end the loop.
  const Graph santa = graph_of(until_deranged(), 7, deranging);
  CHECK(count_orders(santa, {}, {}).reached == 1854);
  CHECK(expected_draws(santa) == fraction(6 * 5040, 1854));
}

TEST_CASE("samplers are decided at a real deck, right or off by one") {
  const auto verdict = [](const std::string& program, const ShuffleOptions& options) {
    const CheckResult result = checked(program, "52", options);
    CHECK_MESSAGE(verifies(result), program, result.reason);
    return result.verdict;
  };
  for (const int k : {1, 5, 26, 51}) {
    CAPTURE(k);
    for (const std::string& right : {partial_shuffle(), reservoir(), selection()})
      CHECK(verdict(right, taking(k)) == Verdict::uniform);
    CHECK(verdict(partial_shuffle(), taking(k, Goal::order)) == Verdict::uniform);
    for (const std::string& wrong :
         {partial_shuffle("random(i + 1, n - 1)"), partial_shuffle("random(i, n - 2)"), reservoir("random(0, i - 1)"),
          reservoir("random(0, i + 1)"), reservoir("random(1, i)"), reservoir("random(0, i)", "j < k - 1"),
          selection("random(0, n - i - 1) <= k - taken")}) {
      CHECK_MESSAGE(verdict(wrong, taking(k)) == Verdict::biased, wrong);
    }
    CHECK(verdict(selection("random(1, n - i) < k - taken"), taking(k)) == Verdict::faulty);
  }
  CHECK(verdict(reservoir(), taking(5, Goal::order)) == Verdict::biased);
  CHECK(verdict(selection(), taking(5, Goal::order)) == Verdict::biased);
  CHECK(verdict("param k = 2\n" + cut, taking(5)) == Verdict::biased);  // each card is taken with the right chance
  CHECK(verdict(sattolo, {.goal = Goal::cycle}) == Verdict::uniform);
  CHECK(verdict(sattolo, deranging) == Verdict::biased);
}

TEST_CASE("a loop that retries on the values of its cards is decided up to n = 7") {
  const std::string reshuffle =
      fisher_yates + "i = 0; while i < n { if a[i] == i + 1 { " + fisher_yates + " i = 0 } else { i = i + 1 } }";
  const std::string gives_up_early = R"(repeat {
    i = n - 1; while i >= 0 { swap a[i], a[random(0, i)]; if a[i] == i + 1 { i = -1 }; i = i - 1 }
  } until i == -1)";
  for (const std::string& fair : {until_deranged(), reshuffle, gives_up_early}) {
    const CheckResult result = checked(fair, "1..7", deranging);
    CHECK((result.verdict == Verdict::uniform && result.sizes == "2..7" && verifies(result)));
  }
  for (const std::string& unfair : {until_deranged(naive), hat}) {
    const CheckResult result = checked(unfair, "7", deranging);
    CHECK((result.verdict == Verdict::biased && verifies(result)));
  }
}

TEST_CASE("verify names the goal of the claim, wherever the shuffle might suggest another") {
  CheckResult result = checked(fisher_yates, "4");
  std::get<Source>(result.certificate->subject).options.goal = Goal::derangement;
  CHECK(verify_text("test", to_json(std::span(&*result.certificate, 1))).at(0).reason ==
        "the shuffle is uniform for the goal 'order' at n = 4");
}

TEST_CASE("a mistake of the catalogue is named only for the goal that it is about") {
  CHECK(checked("sattolo", "4").look_alike == "sattolo");
  CHECK(checked("sattolo", "4", deranging).look_alike.empty());
  CHECK(checked("naive", "4", {.take = 2, .goal = Goal::order}).look_alike.empty());
}

TEST_CASE("a biased shuffle is told which other goal it meets") {
  CHECK(checked(sattolo).other_goal == Goal::cycle);
  CHECK(checked(sattolo, "52").other_goal == Goal::cycle);
  CHECK(checked(sattolo, "4", deranging).other_goal == Goal::cycle);
  CHECK(checked(until_deranged(), "2..5").other_goal == Goal::derangement);
  CHECK(checked(fisher_yates, "5", deranging).other_goal == Goal::order);
  CHECK(checked(reservoir(), "52", taking(5, Goal::order)).other_goal == Goal::set);
  CHECK_FALSE(checked(naive).other_goal);
  CHECK_FALSE(checked(hat, "2..5").other_goal);  // though it is a fair derangement of two cards
  CHECK_FALSE(checked(reservoir("random(0, i - 1)"), "5", taking(2, Goal::order)).other_goal);
}

// What the goal wants, from the definitions.
std::set<Order> wanted_outcomes(Goal goal, int cards, int size) {
  std::set<Order> wanted;
  Order order = first_order(cards);
  do {
    Order outcome(order.begin(), order.begin() + size);
    if (goal == Goal::set) std::ranges::sort(outcome);
    std::set<Slot> cycle;
    for (Slot card = 0; cycle.insert(card).second;) card = order[card];
    if (goal == Goal::cycle && std::ssize(cycle) < cards) continue;
    if (goal == Goal::derangement && !std::ranges::equal(order, first_order(cards), std::not_equal_to())) continue;
    wanted.insert(outcome);
  } while (std::ranges::next_permutation(order).found);
  return wanted;
}

bool engines_agree(const Graph& graph, const Chances& chances, const std::set<Order>& wanted) {
  mpq_class distance;
  for (const auto& [outcome, chance] : chances) {
    distance += std::max<mpq_class>(0, chance - fraction(wanted.contains(outcome) ? 1 : 0, wanted.size()));
  }
  for (const Method method : {Method::automatic, Method::walk, Method::sweep}) {
    const Counts counts = count_orders(graph, {.method = method, .every_order = true}, {});
    if (chances_in(counts) != chances || counts.total_variation != distance || counts.space.wanted() != wanted.size())
      return false;
  }
  Chances listed;
  PathList(graph).for_each([&](const shuffleproof::Path& path) { listed[path.order] += path.chance.value; });

  const PositionTable table = position_table(graph, {});
  std::map<std::pair<Slot, int>, mpq_class> left;
  for (const auto& [outcome, chance] : chances) {
    for (int place = 0; place < std::ssize(outcome); ++place)
      left[{outcome[place], graph.goal == Goal::set ? 0 : place}] += chance;
  }
  return listed == chances && (distance != 0 || table.is_flat()) && std::ranges::all_of(left, [&](const auto& entry) {
           return table.chance(entry.first.first, entry.first.second) == entry.second;
         });
}

// Tries every rule with every outcome, and not only the one that the prover would choose.
bool rules_agree(Shuffle& shuffle, int n, const Order& some_outcome, kernel::Outcome truth, Tally& tally) {
  using namespace kernel;
  Notes notes;
  Checker checker(subject_of(shuffle, Effort::full, notes));
  Extrapolation after_all_draws{std::vector<mpz_class>(20)};
  after_all_draws.weights.back() = 1;
  for (const Rule& rule : std::vector<Rule>{Divisibility{},
                                            Divisibility{2},
                                            Divisibility{3},
                                            Position{{0}, {0}},
                                            Position{{n - 1}, {1}},
                                            Position{{0, n - 1}, {1, 0}},
                                            Inclusion{{0}},
                                            Inclusion{{0, n - 1}},
                                            Parity{},
                                            Chain{false},
                                            Chain{true},
                                            CycleChain{false},
                                            CycleChain{true},
                                            Branches{},
                                            Lumping{},
                                            Exhaustive{},
                                            after_all_draws,
                                            Excess{{some_outcome.begin(), some_outcome.end()}, 20},
                                            LoopChain{},
                                            LoopFewPaths{},
                                            LoopCoprime{{true, -1}}}) {
    for (const Outcome outcome : {Outcome::uniform, Outcome::biased}) {
      if (!std::holds_alternative<Conclusion>(checker.apply({{outcome, {n, n}, shuffle.goal()}, rule}))) continue;
      if (outcome != truth) return false;
      ++tally[rule_names[rule.index()]];
    }
  }
  return true;
}

bool agrees_with_plain_paths(const std::string& program, int n, int take, Goal goal, Tally& tally) {
  const auto paths = plain_paths(program, n, 20, 1500, take);
  if (!paths || std::ranges::any_of(*paths, &PlainPath::cut_off)) return true;
  const ShuffleOptions options{.take = take != 0 ? std::optional(take) : std::nullopt, .goal = goal};
  const auto shuffle = shuffle_of(program, options);
  const Resources resources;
  const std::optional<ProvedStep> proved = Prover(*shuffle, Effort::full, resources).by_graph(n);
  if (!proved || proved->step.claim.goal != goal) return false;
  const kernel::Outcome verdict = proved->step.claim.outcome;
  Chances chances;
  for (const PlainPath& path : *paths) {
    if (!path.order) return verdict == kernel::Outcome::faulty;
    Order outcome = *path.order;
    if (goal == Goal::set) std::ranges::sort(outcome);
    chances[outcome] += path.chance;
  }
  const std::set<Order> wanted = wanted_outcomes(goal, n, take != 0 ? std::abs(take) : n);
  const bool uniform = std::ranges::all_of(wanted, [&](const Order& outcome) {
    return chances.contains(outcome) && chances.at(outcome) * wanted.size() == 1;
  });
  ++tally[uniform ? name_of(goal) : "biased"];
  return verdict == (uniform ? kernel::Outcome::uniform : kernel::Outcome::biased) &&
         engines_agree(shuffle->graph(n), chances, wanted) &&
         rules_agree(*shuffle, n, chances.begin()->first, verdict, tally);
}

bool agrees_for_every_goal(const std::string& program, int n, int take, Tally& tally) {
  return agrees_with_plain_paths(program, n, take, Goal::set, tally) &&
         agrees_with_plain_paths(program, n, take, Goal::order, tally) &&
         agrees_with_plain_paths(program, n, 0, Goal::cycle, tally) &&
         (n == 1 || agrees_with_plain_paths(program, n, 0, Goal::derangement, tally));
}

TEST_CASE("every goal agrees with plain enumeration on generated programs") {
  Tally tally;
  CHECK(holds_for_generated({.programs = 150, .most_cards = 5, .faults = true}, [&](const std::string& program, int n) {
    const int take = 1 + static_cast<int>(program.size() / 2 % n);
    return agrees_for_every_goal(program, n, program.size() % 2 == 0 ? take : -take, tally);
  }));
  CHECK(tally["biased"] > 100);
}

TEST_CASE("programs that are nearly fair do not fool the rules for any goal") {
  std::mt19937 generator(1);  // NOLINT(cert-msc32-c): the same programs every time
  const auto pick = [&](const std::vector<std::string>& choices) { return choices[generator() % choices.size()]; };
  const auto near = [&](const std::string& bound) {
    return pick({bound, bound, bound, bound, bound + " - 1", bound + " + 1"});
  };
  Tally tally;
  for (int count = 0; count < 400; ++count) {
    const int n = 4 + count % 3;
    const int k = 1 + count / 3 % (n - 1);
    std::string program = fmt::format("k = {}; array b; taken = 0\n", k);
    program += pick({"", "", "", "swap a[0], a[random(0, 1)]\n"});
    program += pick(
        {fmt::format("for i = 0 to {} {{ swap a[i], a[random({}, {})] }}\n", near("k - 1"), near("i"), near("n - 1")),
         fmt::format("for i = {} to n - 1 {{ j = random(0, {}); if j < {} {{ {} }} }}\n", near("k"), near("i"),
                     near("k"),
                     pick({"a[j] = a[i]", "swap a[j], a[i]", "swap a[0], a[i]",
                           "move a[j] to i - 1; swap a[i - 1], a[i]; move a[i - 1] to 0"})),
         fmt::format("for i = 0 to n - 1 {{ if random(1, {}) <= {} {{ swap a[taken], a[i]; taken = taken + 1 }} }}\n",
                     near("n - i"), near("k - taken")),
         fmt::format("for i = {} {{ swap a[i], a[random(0, {})] }}\n",
                     pick({"n - 1 downto 1", "1 to n - 1", "n - 1 downto k"}), near("i - 1")),
         fmt::format("for t = 1 to random({}, n - 1) {{ move a[0] to n - 1 }}\n", pick({"0", "1"}))});
    program += pick({"", "", "", "", "swap a[0], a[k]", "swap a[0], a[random(0, k - 1)]",
                     "if a[0] == 1 { swap a[0], a[k] }", "for i = k - 1 downto 1 { swap a[i], a[random(0, i)] }"});
    CHECK_MESSAGE(agrees_for_every_goal(program, n, k, tally), program, " at n = ", n);
  }
  for (const char* accepted : {"set", "order", "cycle", "divisibility", "position", "inclusion", "chain", "cycle-chain",
                               "lumping", "exhaustive", "excess", "extrapolation"}) {
    CHECK_MESSAGE(tally[accepted] > 5, accepted);
  }
}

TEST_CASE("extrapolation agrees with solving the retry loops") {
  int compared = 0;
  CHECK(
      holds_for_generated({.programs = 150, .most_cards = 4, .retries = true}, [&](const std::string& program, int n) {
        const Graph graph = graph_of(program, n);
        const std::optional<Extrapolated> limit = extrapolate(graph);
        compared += limit ? 1 : 0;
        return !limit ||
               (limit->chances == chances_in(counts_of(program, n)) && limit->expected_draws == expected_draws(graph));
      }));
  CHECK(compared > 100);
}

}  // namespace
}  // namespace shuffleproof::testing
