#include "languages/pseudocode/program_shuffle.hpp"

#include <fmt/core.h>

#include "languages/pseudocode/interpreter.hpp"
#include "languages/pseudocode/parser.hpp"
#include "languages/pseudocode/sample_size.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"
#include "support/numbers.hpp"

namespace shuffleproof {
namespace {

using namespace language;

// `count` values of a run, from the one at `offset`, taking every stride-th.
DrawRun part_of(const DrawRun& run, std::uint64_t offset, std::uint64_t stride, std::uint64_t count) {
  return {run.at(offset), count == 1 ? 1 : run.step * static_cast<std::int64_t>(stride), count};
}

class ProgramMachine final : public Machine {
 public:
  ProgramMachine(const Source& source, const Code& code, const Liveness& liveness, int cards)
      : code_(code),
        rand_max_(source.options.rand_max),
        interpreter_({source.name, source.text}, code, liveness, cards, source.options.take) {}

  void start(Outcomes& outcomes) override {
    interpreter_.states().load_start();
    interpreter_.states().restore();
    outcomes.draw({}, 1);
    report(interpreter_.run(0, outcomes), {}, 1, outcomes);
  }

  void resume(std::string_view state, Outcomes& outcomes) override {
    const Address at = interpreter_.states().load(state);
    interpreter_.states().restore();
    const Instruction& draw = code_.instructions[at];
    const std::int64_t low = interpreter_.memory()[draw.left].payload;
    const DrawRun all{low, 1, static_cast<std::uint64_t>(interpreter_.memory()[draw.right].payload - low) + 1};

    // Under rand() % m, the first few remainders come up once more than the rest.
    const Weight total = rand_max_ ? Weight{*rand_max_} + 1 : all.count;
    const Weight each = total / all.count;
    const auto favoured = static_cast<std::uint64_t>(total % all.count);
    outcomes.draw(draw.place, total);
    if (favoured > 0) follow(at, part_of(all, 0, 1, favoured), each + 1, outcomes);
    if (each > 0) follow(at, part_of(all, favoured, 1, all.count - favoured), each, outcomes);
  }

  Notes notes() const override { return {.origin = code_.origin}; }

 private:
  // Reports the outcomes of a run of values, split as finely as the program tells them apart.
  void follow(Address draw, DrawRun run, Weight each, Outcomes& outcomes) {
    std::vector<DrawRun> waiting;
    while (true) {
      interpreter_.states().restore();
      interpreter_.memory()[code_.instructions[draw].result] = interpreter_.arithmetic().begin(run);
      const Stop stop = interpreter_.run(draw + 1, outcomes);
      const Split* split = std::get_if<Split>(&stop);
      if (split == nullptr) {
        report(stop, run, each * run.count, outcomes);
      } else if (split->way == Split::Way::at) {
        waiting.push_back(part_of(run, split->size, 1, run.count - split->size));
        waiting.push_back(part_of(run, 0, 1, split->size));
      } else {
        for (std::uint64_t offset = 0; offset < split->size; ++offset) {
          follow(draw, part_of(run, offset, split->size, (run.count - offset - 1) / split->size + 1), each, outcomes);
        }
      }
      if (waiting.empty()) return;
      run = waiting.back();
      waiting.pop_back();
    }
  }

  void report(const Stop& stop, const DrawRun& run, Weight weight, Outcomes& outcomes) {
    if (const auto* draw = std::get_if<AtDraw>(&stop)) {
      const States::Capture state = interpreter_.states().capture(draw->address, outcomes);
      outcomes.next(run, weight, state.move, state.bytes);
    } else if (const auto* end = std::get_if<AtEnd>(&stop)) {
      outcomes.sample(run, weight, end->move, end->size);
    } else {
      outcomes.fault(run, weight, std::get<Fault>(stop));
    }
  }

  const Code& code_;
  std::optional<std::uint64_t> rand_max_;
  Interpreter interpreter_;
};

class ProgramShuffle final : public Shuffle {
 public:
  ProgramShuffle(Source source, std::uint64_t memory_bytes)
      : Shuffle(memory_bytes),
        source_(std::move(source)),
        program_(parse_program(source_.name, source_.text)),
        code_(compile(program_, source_.options.parameters)),
        liveness_(code_) {
    const SourceText text{source_.name, source_.text};
    for (const syntax::Input& input : program_.inputs) {
      if (source_.options.parameters.contains(input.name)) continue;
      text.fail(input.place, fmt::format("the parameter {} has no value", input.name),
                fmt::format("give one, as in --set {}=2; or if it is the number of cards, name it n", input.name));
    }
    if (program_.returns_part) least_size_ = fixed_sample_size(text, code_, liveness_).value_or(1);
  }

  const Source& source() const override { return source_; }
  const syntax::Program* syntax_tree() const override { return &program_; }
  std::optional<Goal> own_goal() const override { return program_.goal; }
  int own_least_size() const override { return least_size_; }

  std::unique_ptr<Machine> machine(int cards) override {
    if (cards < 1) throw InputError("a deck has at least one card", "give -n 1 or more");
    if (cards > limits::cards) {
      throw Undecided(fmt::format("a deck may have up to {}", counted(limits::cards, "card")), "give a smaller n");
    }
    return std::make_unique<ProgramMachine>(source_, code_, liveness_, cards);
  }

 private:
  Source source_;
  syntax::Program program_;
  Code code_;
  Liveness liveness_;
  int least_size_ = 1;
};

}  // namespace

std::unique_ptr<Shuffle> open_program_shuffle(Source source, std::uint64_t memory_bytes) {
  return std::make_unique<ProgramShuffle>(std::move(source), memory_bytes);
}

}  // namespace shuffleproof
