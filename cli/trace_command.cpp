#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "report/trace_writer.hpp"
#include "support/errors.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

// The draws have run out. That is as it should be if they are the witness of a loop that cannot end.
FaultPath endless_after(const std::vector<std::int64_t>& draws, Shuffle& shuffle, int n, Place next_draw) {
  std::optional<FaultPath> path = find_fault(shuffle.graph(n));
  if (path && path->fault.kind == FaultKind::endless && path->draws.size() <= draws.size() &&
      std::equal(path->draws.begin(), path->draws.end(), draws.begin())) {
    return std::move(*path);
  }
  if (draws.empty())
    throw InputError("trace needs a path", "replay one, as in --draws 0,1,2, or deal one with --seed 1");
  throw InputError(
      fmt::format("--draws has {}, but line {} draws again", counted(draws.size(), "value"), next_draw.line),
      "give more, or deal with --seed 1");
}

}  // namespace

ExitStatus run_trace(const Invocation& invocation, Output& output) {
  const std::vector<std::int64_t> given = invocation.draws.value_or(std::vector<std::int64_t>{});
  return for_each_run(invocation, output, [&](Input& input, int n, ResultStream& stream) -> ResultHead {
    TraceResult result;
    input.attempt(n, result, [&](Shuffle& shuffle) {
      shuffle.require_outcome(n);
      const std::unique_ptr<Machine> machine = shuffle.machine(n);
      Trace trace = trace_path(*machine, n, invocation.seed ? DrawSource(Seed{*invocation.seed}) : DrawSource(given));
      shuffle.require_outcome(n, trace.sample);
      result.notes = machine->notes();
      if (trace.wanted) result.failure = faulty(endless_after(given, shuffle, n, *trace.wanted));
      if (trace.fault) result.failure = faulty({*trace.fault, trace.draws(), trace.chance});
      result.sample = trace.sample;
      result.figures = std::move(trace);
    });
    write_trace(stream, result);
    return result;
  });
}

}  // namespace shuffleproof
