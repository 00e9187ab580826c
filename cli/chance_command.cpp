#include <algorithm>

#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "report/chance_writer.hpp"
#include "support/limits.hpp"

namespace shuffleproof {
namespace {

// Found by answering the question there, with little effort.
std::optional<int> size_that_works(Shuffle& shuffle, int failed, const Invocation& invocation) {
  for (const int n : {9, 7, 5, 3}) {
    bool works = false;
    on_the_side([&] {
      if (n >= failed) return;
      const Graph graph = shuffle.graph(n, Effort::glance);
      if (graph.unfinished || find_fault(graph)) return;
      answer_question(graph, invocation.question, invocation.resources);
      works = true;
    });
    if (works) return n;
  }
  return std::nullopt;
}

}  // namespace

ExitStatus run_chance(const Invocation& invocation, Output& output) {
  check_question(invocation.question);
  std::vector<ChanceResult> results;
  ExitStatus status = ExitStatus::answered;
  for (Input& input : inputs_of(invocation)) {
    for (const int n : input.sizes(limits::cards)) {
      ChanceResult& result = results.emplace_back();
      input.attempt(n, result, [&](Shuffle& shuffle) {
        try {
          work_on_graph(shuffle.graph(n), result, [&](const Graph& graph) {
            result.figures = answer_question(graph, invocation.question, invocation.resources);
          });
        } catch (const Undecided& limit) {
          Problem problem = limit.problem();
          if (const std::optional<int> works = size_that_works(shuffle, n, invocation)) {
            problem.remedy += fmt::format("{}-n {} works", problem.remedy.empty() ? "" : "; ", *works);
          }
          throw Undecided(std::move(problem));
        }
      });
      status = std::max(status, result.status());
      if (result.status() == ExitStatus::undecided) break;  // a larger deck would fare no better
    }
  }
  write_chances(output, invocation.format, results, invocation.question);
  return status;
}

}  // namespace shuffleproof
