// Pseudo-code as books print it, and the values of cards.
#include <map>

#include "tests/enumerate/plain_runner.hpp"
#include "tests/enumerate/shuffles.hpp"
#include "tests/support/generated.hpp"

namespace shuffleproof::testing {
namespace {

TEST_CASE("pseudo-code is read as books print it") {
  struct Printed {
    const char* file;
    const char* counts;  // at n = 3, with k = m = 2
  };
  constexpr const char* fair = "1 1 1 1 1 1 of 6";
  constexpr const char* naive = "4 5 5 5 4 4 of 27";
  constexpr const char* by_keys = "3654 3276 3276 3276 3276 2925 of 19683";
  constexpr const char* cut = "1 0 0 1 1 0 of 3";
  constexpr const char* cycles = "0 0 0 1 1 0 of 2";
  for (const Printed& printed : {Printed{"numbered", fair},
                                 {"arrows", naive},
                                 {"prose", fair},
                                 {"in-range", fair},
                                 {"returned", cut},
                                 {"ends", fair},
                                 {"randomize-in-place-2", fair},
                                 {"randomly-permute-4", fair},
                                 {"permute-by-sorting-2", by_keys},
                                 {"permute-by-sorting-3", by_keys},
                                 {"permute-with-all", naive},
                                 {"permute-without-identity", cycles},
                                 {"permute-by-cyclic-2", cut},
                                 {"permute-by-cyclic-3", cut},
                                 {"random-sample-3", "2 2 2 of 6"},
                                 {"recursive", fair},
                                 {"sentences", fair},
                                 {"recursive-after", fair},
                                 {"random-sample-4", "2 2 2 of 6"},
                                 {"floyd-in-words", "2 2 2 of 6"},
                                 {"inside-out", fair},
                                 {"upward", fair},
                                 {"algorithm-r", "1 1 1 of 3"},
                                 {"sattolo-notes", cycles},
                                 {"pascal", fair},
                                 {"unindented", fair},
                                 {"nested-choices", "2 2 2 of 6"}}) {
    INFO(std::string(printed.file));
    Source source = load_source(std::string("tests/enumerate/cases/textbook/") + printed.file + ".shuffle", {});
    CHECK(listed(counts_of(source.text, 3, {.parameters = {{"k", 2}, {"m", 2}}})) == printed.counts);
  }
}

TEST_CASE("a parallel assignment works everything out first") {
  const auto dealt = [](const std::string& program) { return to_text(counts_of(program, 3).likeliest[0].order); };
  CHECK(dealt("a[0], a[1], a[2] = a[1], a[2], a[0]") == "2 3 1");
  CHECK(dealt("i = 0; i, a[i], a[2] = 1, a[2], a[i]") == "3 2 1");
}

// The result of each path, by plain enumeration, against the counts from the graph.
bool agrees_with_plain_paths(const std::string& program, int cards, std::int64_t take) {
  const auto paths = plain_paths(program, cards, 40, 3000, take);
  if (!paths) return true;
  ShuffleOptions options{.goal = Goal::order};
  if (take != 0) options.take = take;
  const Graph graph = graph_of(program, cards, options);
  std::map<Order, mpq_class> chances;
  for (const PlainPath& path : *paths) {
    if (!path.order) return find_fault(graph).has_value();
    chances[*path.order] += path.chance;
  }
  if (find_fault(graph)) return false;
  const Counts counts = count_orders(graph, {.every_order = true}, {});
  return std::ranges::all_of(chances, [&](const auto& entry) {
    return counts.table.at(counts.space.rank_of(entry.first)) == entry.second * counts.total;
  });
}

TEST_CASE("a program that looks at its cards deals what plain enumeration finds") {
  CHECK(holds_for_generated({.programs = 400, .values = true}, [](const std::string& program, int cards) {
    return agrees_with_plain_paths(program, cards, 0);
  }));
}

TEST_CASE("so does a sample, whatever is left in the other places") {
  CHECK(
      holds_for_generated({.programs = 300, .faults = true, .values = true}, [](const std::string& program, int cards) {
        return agrees_with_plain_paths(program, cards + 1, program.size() % 2 == 0 ? 2 : -1);
      }));
}

}  // namespace
}  // namespace shuffleproof::testing
