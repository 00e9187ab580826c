// The answers of `chance`: against known figures, against plain enumeration, and each method against the others.
#include <functional>
#include <map>

#include "enumerate/engines/positions.hpp"
#include "questions/methods.hpp"
#include "support/numbers.hpp"
#include "tests/enumerate/plain_runner.hpp"
#include "tests/enumerate/shuffles.hpp"
#include "tests/support/generated.hpp"
#include "tests/support/process.hpp"

namespace shuffleproof::testing {
namespace {

ChanceFigures asked(const std::string& shuffle, int cards, const std::string& question,
                    const ShuffleOptions& options = {}) {
  return answer_question(graph_of(shuffle, cards, options), question, {.threads = 2});
}

TEST_CASE("questions about the naive swap have the known answers") {
  struct Known {
    const char* question;
    std::vector<std::string> means;  // at n = 3, 4 and 6
  };
  for (const Known& known : {Known{"fixed-points", {"26/27", "121/128", "2707/2916"}},
                             {"all(i = 0 to n - 1: a[i] != i + 1)", {"1/3", "25/64", "1181/2916"}},
                             {"inversions", {"40/27", "375/128", "169645/23328"}},
                             {"place(1) < place(2)", {"13/27", "31/64", "631/1296"}}}) {
    std::vector<std::string> means;
    for (const int n : {3, 4, 6}) means.push_back(asked("naive", n, known.question).mean.get_str());
    CHECK(means == known.means);
  }
  CHECK(decimal(asked("naive", 52, "fixed-points").mean, 9) == "0.899916039");
  CHECK(decimal(asked("naive", 52, "place(1) < place(2)").mean, 9) == "0.497598882");
  CHECK(asked("naive", 20, "fixed-points").fair_mean == 1);
  CHECK(asked("naive", 20, "inversions").fair_mean == 20 * 19 / 4);
  CHECK(asked("naive", 5, "Records").fair_mean == mpq_class(137, 60));
  CHECK(asked("fisher-yates", 20, "a[0] < a[7] and a[7] < a[19]").mean == mpq_class(1, 6));
  CHECK(asked("reservoir", 52, "count(i = 0 to 4: a[i] <= 4)", {.parameters = {{"k", 5}}}).mean == mpq_class(5, 13));
}

struct Probe {
  const char* question;
  std::function<int(const std::vector<int>& a, const std::vector<int>& place)> value;  // place is by a card's value
};

const std::vector<Probe> probes{
    {"a[0] == 1", [](auto& a, auto&) { return a[0] == 1; }},
    {"a[0] - 2 * a[1]", [](auto& a, auto&) { return a[0] - 2 * a[1]; }},
    {"place(2) == n or place(1) == 0",
     [](auto&, auto& place) { return place[2] == std::ssize(place) - 1 || place[1] == 0; }},
    {"place(1) * place(3) mod -3", [](auto&, auto& place) { return (place[1] * place[3] % 3 - 3) % 3; }},
    {"any(i = 0 to 1: a[i] = 2)", [](auto& a, auto&) { return a[0] == 2 || a[1] == 2; }},
    {"count(i = 0 to place(1) - 1: i < 2 and a[i] == 3)",
     [](auto&, auto& place) { return place[3] < std::min(2, place[1]); }},
    {"sum(c = 1 to 2: c * (place(c) < place(c + 1))) - count(i = 0 to 1: a[i] - 2)",
     [](auto& a, auto& place) {
       return (place[1] < place[2]) + 2 * (place[2] < place[3]) - (a[0] != 2) - (a[1] != 2);
     }},
    {"place(a[0] % n + 1)", [](auto& a, auto& place) { return place[a[0] % (place.size() - 1) + 1]; }},
};

int value_for(const Probe& probe, const Order& result, int cards) {
  std::vector<int> a;
  std::vector<int> place(cards + 1, cards);
  for (const Slot card : result) {
    place[card + 1] = static_cast<int>(a.size());
    a.push_back(card + 1);
  }
  return probe.value(a, place);
}

ChanceFigures plain_answer(const Probe& probe, const std::vector<PlainPath>& paths, const OutcomeSpace& space) {
  std::map<int, ValueChance> rows;
  for (const PlainPath& path : paths) rows[value_for(probe, path.order.value(), space.cards)].chance += path.chance;
  const OutcomeSpace decks{space.goal == Goal::set ? Goal::order : space.goal, space.cards, space.cards};
  Order deck = first_order(space.cards);
  do {
    if (decks.wants(deck))
      rows[value_for(probe, {deck.begin(), deck.begin() + space.size}, space.cards)].fair_chance +=
          fraction(1, decks.wanted());
  } while (std::ranges::next_permutation(deck).found);
  ChanceFigures figures;
  for (auto& [value, row] : rows) {
    row.value = value;
    figures.mean += value * row.chance;
    figures.fair_mean += value * row.fair_chance;
    figures.distribution.push_back(row);
  }
  return figures;
}

TEST_CASE("each method agrees with plain enumeration, for every goal") {
  CHECK(holds_for_generated({.programs = 120, .most_cards = 3, .values = true},
                            [](const std::string& program, int fewer) {
                              const int cards = fewer + 2;
                              ShuffleOptions options{.goal = static_cast<Goal>(program.size() % goal_names.size())};
                              if (options.goal == Goal::set) options.take = -2;
                              const auto paths = plain_paths(program, cards, 40, 2000, options.take.value_or(0));
                              if (!paths) return true;
                              const Graph graph = graph_of(program, cards, options);
                              return std::ranges::all_of(probes, [&](const Probe& probe) {
                                const ChanceFigures plain = plain_answer(probe, *paths, OutcomeSpace::of(graph));
                                const auto has_means = [&](const ChanceFigures& found) {
                                  return found.mean == plain.mean && found.fair_mean == plain.fair_mean;
                                };
                                const auto agrees = [&](const ChanceFigures& found) {
                                  return has_means(found) && found.distribution == plain.distribution;
                                };
                                const Question question(probe.question, cards, graph.result_size());
                                const Term whole = whole_of(question);
                                const bool is_narrow = whole.support() && std::ssize(whole.support()->slots) < cards;
                                return agrees(answer_by_counting(graph, question, {})) &&
                                       (!is_narrow || (agrees(answer_by_joint_chain(graph, question, whole, {})) &&
                                                       has_means(answer_by_linearity(graph, question, {}))));
                              });
                            }));
}

// Only on a larger deck does a swap move few enough cards to be made as a correction.
TEST_CASE("the joint chain agrees with the table of positions on a larger deck") {
  for (const char* name : {"naive", "rejection-off-by-one", "top-to-random", "coin-sort"}) {
    CAPTURE(name);
    const Graph graph = graph_of(name, 14);
    const mpq_class known = position_table(graph, {}).chance(2, 5);
    for (const char* question : {"a[5] == 3", "a[5] == 3 and a[0] + a[9] > 0",
                                 "place(3) == 5 and place(1) * place(14) >= 0", "a[5] == 3 and a[4] > 0"}) {
      CHECK(answer_question(graph, question, {}).mean == known);
    }
  }
}

TEST_CASE("a question with too many values still has its mean") {
  const ChanceFigures figures = asked("fisher-yates", 9, "sum(i = 0 to n - 1: a[i] * 10 ^ i)");
  CHECK(figures.mean == 555'555'555);
  CHECK(figures.distribution.empty());
}

TEST_CASE("a question that is wrong or out of reach gets the place, the cause and a size that works") {
  struct Refusal {
    const char* question;
    const char* size;
    int status;
    const char* message;
  };
  for (const Refusal& refusal :
       {Refusal{"a[0] ==", "3", 2, "--of:1:8: expected a value"},
        {"a[i] == 1", "3", 2, "--of:1:3: 'i' has no value here"},
        {"random(0, 1)", "3", 2, "there is no function 'random'"},
        {"1 <= a[0] <= 2", "3", 2, "comparisons do not chain"},
        {"a[n] == 1", "3", 2, "a[3] is outside the result"},
        {"1 / place(1)", "3", 2, "--of:1:3: this divides by zero"},
        {"2 ^ (a[0] * 40)", "3", 3, "more than 63 bits"},
        {"count(i = 0 to 10 ^ 18: a[0])", "3", 3, "use shorter ranges"},
        {"1 + all(i = 0 to n - 1: a[i] != i + 1)", "52", 3, "--of:1:5: this depends on too many cards"},
        {"records", "52", 3, "-n 9 works"}}) {
    const auto result = run({"chance", "naive", "-n", refusal.size, "--of", refusal.question});
    CHECK(result.status == refusal.status);
    CHECK_MESSAGE(contains(result.err, refusal.message), result.err);
  }
}

TEST_CASE("JSON has the means and the distribution") {
  const std::string json = run({"chance", "naive", "-n", "3", "--of", "fixed-points", "--format", "json"}).out;
  for (const char* part : {R"("mean": "26/27")", R"("fair_mean": "1")", R"({"value": 3, "probability": "4/27"})"})
    CHECK(contains(json, part));
}

}  // namespace
}  // namespace shuffleproof::testing
