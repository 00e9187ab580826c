#include "languages/pseudocode/sample_size.hpp"

#include <random>

#include "languages/pseudocode/interpreter.hpp"
#include "support/limits.hpp"

namespace shuffleproof::language {
namespace {

// Only counts the work of a trial run.
class StepLimit final : public Outcomes {
 public:
  void draw(Place /*place*/, Weight /*total*/) override {}
  void next(const DrawRun& /*draws*/, Weight /*weight*/, std::span<const Shift> /*move*/,
            std::string_view /*state*/) override {}
  void end(const DrawRun& /*draws*/, Weight /*weight*/, std::span<const Shift> /*move*/) override {}
  void fault(const DrawRun& /*draws*/, Weight /*weight*/, const Fault& /*fault*/) override {}
  void spend(std::uint64_t steps, std::uint64_t /*bytes*/) override {
    constexpr std::uint64_t most_steps = 1'000'000;
    if ((steps_ += steps) > most_steps) throw Undecided("the trial run is too long");
  }

 private:
  std::uint64_t steps_ = 0;
};

// No state is captured on the way, so nothing is left out.
std::optional<int> size_in_one_run(Interpreter& interpreter, const Code& code, int cards) {
  interpreter.states().load_start();
  interpreter.states().restore();
  StepLimit limit;
  std::mt19937_64 engine(cards);
  Stop stop = interpreter.run(0, limit);
  while (const auto* at = std::get_if<AtDraw>(&stop)) {
    const Instruction& draw = code.instructions[at->address];
    Memory& memory = interpreter.memory();
    const std::int64_t low = memory[draw.left].payload;
    const DrawRun values{low, 1, static_cast<std::uint64_t>(memory[draw.right].payload - low) + 1};
    memory[draw.result] = Value::of(values.at(engine() % values.count));
    stop = interpreter.run(at->address + 1, limit);
  }
  const auto* end = std::get_if<AtEnd>(&stop);
  return end != nullptr ? std::optional(end->size) : std::nullopt;
}

std::optional<int> size_in_trial_run(const SourceText& source, const Code& code, const Liveness& liveness,
                                     int cards) try {
  Interpreter interpreter(source, code, liveness, cards, std::nullopt);
  while (true) {
    try {
      return size_in_one_run(interpreter, code, cards);
    } catch (const WrongGuess&) {
      continue;  // with another numbering of the cards, of which there are few
    }
  }
} catch (const Error&) {
  return std::nullopt;
}

}  // namespace

std::optional<int> fixed_sample_size(const SourceText& source, const Code& code, const Liveness& liveness) {
  for (int cards = 64; 2 * cards <= limits::cards; cards *= 4) {
    const std::optional<int> size = size_in_trial_run(source, code, liveness, cards);
    if (size && size == size_in_trial_run(source, code, liveness, 2 * cards)) return size;
  }
  return std::nullopt;
}

}  // namespace shuffleproof::language
