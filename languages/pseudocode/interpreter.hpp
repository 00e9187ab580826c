// Runs instructions until the next draw, the end or a fault.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "enumerate/graph/machine.hpp"
#include "languages/pseudocode/arithmetic.hpp"
#include "languages/pseudocode/observer.hpp"
#include "languages/pseudocode/source_text.hpp"
#include "languages/pseudocode/states.hpp"

namespace shuffleproof::language {

struct AtDraw {
  Address address;
};
struct AtEnd {
  Move move;
  int size;  // of the result, which the move leaves in the first slots
};
using Stop = std::variant<AtDraw, AtEnd, Fault, Split>;

class Interpreter {
 public:
  // With `take`, the result is the first so many places of what is returned, or if it is negative the last.
  Interpreter(const SourceText& source, const Code& code, const Liveness& liveness, int cards,
              std::optional<std::int64_t> take);

  // Throws Undecided at a limit, and WrongGuess if the loaded state lacks something that is needed.
  Stop run(Address from, Outcomes& outcomes);

  // The instruction at which the last run stopped. After a Split it can be run again, as it has changed nothing.
  Address stopped_at() const { return stopped_at_; }
  bool stopped_at_once() const { return stopped_at_once_; }

  Observer* observer = nullptr;
  bool postpones_draws = false;  // then a drawn number is not split just to be stored, or kept past the next draw

  Memory& memory() { return memory_; }
  States& states() { return states_; }
  CardValues& values() { return values_; }
  Arithmetic& arithmetic() { return arithmetic_; }

 private:
  // Each of these either does its job and says so, or sets stop_.
  bool execute(Address& at);
  bool is_set(Register source, const Instruction& instruction);
  std::optional<Value> single_number(Register source, const Instruction& instruction);
  std::optional<Value> compute(syntax::Operator op, Value left, Value right, Place place);
  bool compute(const Instruction& instruction);
  bool compute_slowly(const Instruction& instruction);
  [[gnu::always_inline]] std::optional<std::size_t> cell_at(Register index, const Instruction& instruction) {
    const Value value = memory_[index];
    const std::size_t offset = static_cast<std::size_t>(value.payload) - static_cast<std::size_t>(code_.origin);
    if (value.kind != Kind::number || instruction.names_a_member || offset >= memory_.cards())
      return cell_at_slowly(index, instruction);
    return instruction.array * memory_.cards() + offset;
  }
  std::optional<std::size_t> cell_at_slowly(Register index, const Instruction& instruction);
  bool rearrange(const Instruction& instruction);
  bool check_loop(Address at, const Instruction& instruction);
  bool compute_with_card(const Instruction& instruction);
  bool store(const Instruction& instruction);
  bool move(const Instruction& instruction);
  bool jump(Address& at, const Instruction& instruction);
  bool split_into_single_values(Value drawn);
  bool report_unset(Register source, const Instruction& instruction);
  bool halt(Stop stop);

  bool sort(const Instruction& instruction);
  void arrive_at_draw(Address at);
  void arrive_at_end(const Instruction& end);
  void deliver(const Instruction& end, std::size_t first_cell, std::size_t size);
  bool repeats_checkpoint(Address at);
  void report_work();
  Value as_number(Value value, const Instruction& instruction);
  Address address_of(const Instruction& instruction) const {
    return static_cast<Address>(&instruction - code_.instructions.data());
  }

  SourceText source_;
  const Code& code_;
  const Liveness& liveness_;
  std::optional<std::int64_t> take_;
  Memory memory_;
  CardValues values_;
  PassedCells passed_;
  States states_;
  Arithmetic arithmetic_;

  Outcomes* outcomes_ = nullptr;
  Stop stop_;
  Address stopped_at_ = 0;
  bool stopped_at_once_ = false;
  std::uint64_t steps_ = 0;
  std::uint64_t reported_steps_ = 0;
  std::uint64_t turns_ = 0;  // of loops, since the last draw
  std::uint32_t last_read_array_ = deck_array;

  // Memory at some earlier turn. Meeting it again shows that the loop never ends.
  struct Checkpoint {
    Address address = 0;
    std::vector<Value> variables;
    std::vector<Value> cells;
  } checkpoint_;
};

}  // namespace shuffleproof::language
