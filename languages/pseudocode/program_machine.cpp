#include "languages/pseudocode/program_machine.hpp"

#include <fmt/core.h>

#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof::language {
namespace {

int checked_size(int cards) {
  if (cards < 1) throw InputError("a deck has at least one card", "give -n 1 or more");
  if (cards > limits::cards) {
    throw Undecided(fmt::format("a deck may have up to {}", counted(limits::cards, "card")), "give a smaller n");
  }
  return cards;
}

}  // namespace

ProgramMachine::ProgramMachine(const Source& source, const Compiled& program, int cards)
    : code_(program.code),
      liveness_(program.liveness),
      interpreter_({source.name, source.text}, program.code, program.liveness, checked_size(cards),
                   source.options.take),
      rand_max_(source.options.rand_max) {}

void ProgramMachine::start(Outcomes& outcomes) {
  interpreter_.states().load_start();
  interpreter_.states().restore();
  outcomes.draw({}, 1);
  report(interpreter_.run(0, outcomes), {}, 1, outcomes);
}

void ProgramMachine::resume(std::string_view state, Outcomes& outcomes) {
  make_draw(interpreter_.states().load(state), std::nullopt, outcomes);
}

void ProgramMachine::make_draw(Address at, std::optional<std::span<const DrawRun>> values, Outcomes& outcomes) {
  interpreter_.states().restore();
  const Instruction& draw = code_.instructions[at];
  const std::int64_t low = interpreter_.memory()[draw.left].payload;
  const DrawRun all{low, 1, static_cast<std::uint64_t>(interpreter_.memory()[draw.right].payload - low) + 1};

  // Under rand() % m, the first few remainders come up once more than the rest.
  const Weight total = rand_max_ && !draw.is_loop_test ? Weight{*rand_max_} + 1 : all.count;
  const Weight each = total / all.count;
  const auto favoured = static_cast<std::uint64_t>(total % all.count);
  outcomes.draw(draw.place, total);
  if (draw.is_loop_test) outcomes.loop_test();
  if (values) {
    for (const DrawRun& run : *values)
      follow(at, run, static_cast<std::uint64_t>(run.first - low) < favoured ? each + 1 : each, outcomes);
    return;
  }
  if (favoured > 0) follow(at, part_of(all, 0, 1, favoured), each + 1, outcomes);
  if (each > 0) follow(at, part_of(all, favoured, 1, all.count - favoured), each, outcomes);
}

// Reports the outcomes of a run of values, split as finely as the program tells them apart.
void ProgramMachine::follow(Address draw, DrawRun run, Weight each, Outcomes& outcomes) {
  std::vector<DrawRun> waiting;
  while (true) {
    interpreter_.states().restore();
    interpreter_.memory()[code_.instructions[draw].result] = interpreter_.arithmetic().begin(run);
    const Stop stop = interpreter_.run(draw + 1, outcomes);
    const Split* split = std::get_if<Split>(&stop);
    if (split == nullptr) {
      report(stop, run, each * run.count, outcomes);
    } else if (split->way == Split::Way::at) {
      waiting.push_back(split->part(run, 1));
      waiting.push_back(split->part(run, 0));
    } else {
      for (std::uint64_t index = 0; index < split->parts(); ++index)
        follow(draw, split->part(run, index), each, outcomes);
    }
    if (waiting.empty()) return;
    run = waiting.back();
    waiting.pop_back();
  }
}

void ProgramMachine::report(const Stop& stop, const DrawRun& run, Weight weight, Outcomes& outcomes) {
  if (const auto* draw = std::get_if<AtDraw>(&stop)) {
    const States::Capture state = interpreter_.states().capture(draw->address, outcomes);
    outcomes.next(run, weight, state.move, state.bytes);
  } else if (const auto* end = std::get_if<AtEnd>(&stop)) {
    outcomes.sample(run, weight, end->move, end->size);
  } else {
    outcomes.fault(run, weight, std::get<Fault>(stop));
  }
}

}  // namespace shuffleproof::language
