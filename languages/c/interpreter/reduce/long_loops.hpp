// Folds a long counted loop: its counter is forgotten, and its test becomes a choice. See Outcomes::loop_test.
//
// The loop must have one way in and one way out, and a counter that only its test and its last step can read or write.
// The counter steps by 1 towards a bound that is far from overflow, so the loop ends, whatever the bound is each time.
#pragma once

#include <map>
#include <vector>

#include "languages/c/interpreter/run/observer.hpp"

namespace shuffleproof::c {

// All but `counter` and `step` are indices of instructions.
struct CountedLoop {
  std::uint32_t test = 0;  // compares the counter with the bound
  std::uint32_t body = 0;
  std::uint32_t back = 0;  // jumps to the top
  std::uint32_t exit = 0;
  Operand counter = no_operand;  // holds its address
  std::uint32_t counter_size = 0;
  int step = 0;
};

// Only those that make a call, as any other makes no draw.
std::vector<CountedLoop> counted_loops_of(const Body& body);

// One loop is folded at a time. State::observed says which.
class LoopFolder final : public Observer {
 public:
  bool executes(Memory& memory, const Instruction& instruction, Value a, Value b) override;
  void answer(Memory& memory, std::optional<Exact> value) override;

 private:
  const std::vector<CountedLoop>& loops_of(const Body& body);

  std::map<const Body*, std::vector<CountedLoop>> loops_;
};

}  // namespace shuffleproof::c
