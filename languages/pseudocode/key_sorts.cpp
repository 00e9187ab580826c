#include "languages/pseudocode/key_sorts.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "enumerate/reductions/watched_machine.hpp"
#include "support/limits.hpp"

namespace shuffleproof::language {
namespace {

void require(bool premise) {
  if (!premise) throw NotReducible();
}

// The deck is never read or written, but by riffles or by one sort, until the program ends with it.
class KeyRun final : WorkMeter, Observer {
 public:
  KeyRun(const Source& source, const Compiled& program, int cards)
      : code_(program.code), machine_(source, program, cards), interpreter_(machine_.interpreter()), cards_(cards) {
    interpreter_.observer = this;
  }

  KeySort run() && {
    interpreter_.states().load_start();
    interpreter_.states().restore();
    Stop stop = interpreter_.run(0, *this);
    for (; const auto* at = std::get_if<AtDraw>(&stop); stop = interpreter_.run(at->address + 1, *this)) {
      const Instruction& draw = code_.instructions[at->address];
      Memory& memory = interpreter_.memory();
      const std::int64_t low = memory[draw.left].payload;
      const auto values = static_cast<std::uint64_t>(memory[draw.right].payload - low) + 1;
      require(++draws_ <= cards_ && (draws_ == 1 || sort_.values == values));
      sort_.values = values;
      // What is left of the last draw cannot matter, or the run would have been split.
      for (Value& variable : memory.variables()) variable = variable.kind == Kind::drawn ? Value::of(0) : variable;
      memory[draw.result] = interpreter_.arithmetic().begin({low, 1, values});
    }
    // Each load of a card reads one cell, so a single read of the deck is that of the result.
    require(std::holds_alternative<AtEnd>(stop) && reads_of_deck_ == 1 && sort_.line != 0);
    require(sort_.riffles == 0 || draws_ == 0);
    sort_.values <<= sort_.riffles;
    sort_.notes = machine_.notes();
    return std::move(sort_);
  }

 private:
  void read(std::size_t first_cell, std::size_t count) override {
    require(!draw_in_.contains(first_cell));
    if (first_cell < cards_) require(count == cards_ && ++reads_of_deck_ == 1);
  }

  // All the keys must be one function of their draws, and that is linear.
  Value write(std::size_t cell, Value value) override {
    require(cell >= cards_);
    draw_in_.erase(cell);
    if (value.kind != Kind::drawn) return value;
    const Arithmetic::Line line = interpreter_.arithmetic().to_line(value);
    require(line.slope != 0 && line == line_.value_or(line));
    line_ = line;
    draw_in_[cell] = draws_;
    return Value::of(0);
  }

  void rearrange(const Instruction& instruction) override {
    require(instruction.array == deck_array && instruction.opcode != Opcode::move);
    if (instruction.opcode == Opcode::riffle) {
      require(++sort_.riffles <= limits::number_bits && draws_ == 0);
    } else {
      std::set<std::size_t> draws;
      for (const auto& [cell, draw] : draw_in_) {
        if (cell / cards_ == instruction.keys) draws.insert(draw);
      }
      require(draws.size() == cards_ && sort_.line == 0);
    }
    sort_.line = instruction.place.line;
  }

  void spend(std::uint64_t steps, std::uint64_t /*bytes*/) override {
    require((steps_ += steps) <= limits::steps_between_draws);
  }

  const Code& code_;
  ProgramMachine machine_;
  Interpreter& interpreter_;
  std::size_t cards_;

  KeySort sort_{.is_stable = true};
  std::size_t draws_ = 0;
  std::map<std::size_t, std::size_t> draw_in_;  // for each cell that holds a key
  std::optional<Arithmetic::Line> line_;
  int reads_of_deck_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace

std::optional<KeySort> key_sort_of(const Source& source, const Compiled& program, int cards) try {
  const auto rearranges = [](const Instruction& each) {
    return each.opcode == Opcode::sort || each.opcode == Opcode::riffle;
  };
  const bool has_fair_draws = !source.options.rand_max;
  if (cards < 2 || !has_fair_draws || std::ranges::none_of(program.code.instructions, rearranges)) return std::nullopt;
  return KeyRun(source, program, cards).run();
} catch (const NotReducible&) {
  return std::nullopt;
} catch (const WrongGuess&) {
  return std::nullopt;
} catch (const Undecided&) {
  return std::nullopt;
}

}  // namespace shuffleproof::language
