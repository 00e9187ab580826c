// Runs instructions until the next draw, the end or a fault.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "enumerate/graph/machine.hpp"
#include "languages/pseudocode/arithmetic.hpp"
#include "languages/pseudocode/source_text.hpp"
#include "languages/pseudocode/states.hpp"

namespace shuffleproof::language {

struct AtDraw {
  Address address;
};
struct AtEnd {
  Move move;
};
using Stop = std::variant<AtDraw, AtEnd, Fault, Split>;

class Interpreter {
 public:
  Interpreter(const SourceText& source, const Code& code, const Liveness& liveness, int cards);

  // Throws InputError if a card is used as a number, and Undecided at a limit.
  Stop run(Address from, Outcomes& outcomes);

  Memory& memory() { return memory_; }
  States& states() { return states_; }
  Arithmetic& arithmetic() { return arithmetic_; }

 private:
  // Each of these either does its job and says so, or sets stop_.
  bool execute(Address& at);
  bool is_set(Register source, const Instruction& instruction);
  bool is_numeric(Register source, const Instruction& instruction);
  bool is_single_number(Register source, const Instruction& instruction);
  std::optional<Value> compute(syntax::Operator op, Value left, Value right, Place place);
  bool compute(const Instruction& instruction);
  std::optional<std::size_t> cell_at(Register index, const Instruction& instruction);
  bool move(const Instruction& instruction);
  bool jump(Address& at, const Instruction& instruction);
  bool split_into_single_values();
  bool halt(Stop stop);

  void sort(const Instruction& instruction);
  void arrive_at_draw(Address at);
  void arrive_at_end(Place place);
  bool repeats_checkpoint(Address at);
  void report_work();
  [[noreturn]] void reject_card(Place place) const;

  SourceText source_;
  const Code& code_;
  const Liveness& liveness_;
  Memory memory_;
  States states_;
  Arithmetic arithmetic_;

  Outcomes* outcomes_ = nullptr;
  Stop stop_;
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
