// Folds a long counted loop: its counter is forgotten, and its test becomes a choice. See Outcomes::loop_test.
//
// Each turn must pass one test of the counter and one step of it, and nothing else may read or write the counter. It
// steps by 1 towards a bound that is far from overflow, so the loop ends, whatever the bound is each time.
#pragma once

#include <map>
#include <vector>

#include "languages/c/interpreter/run/observer.hpp"

namespace shuffleproof::c {

struct CountedLoop {
  std::uint32_t test = 0;  // the instruction that compares the counter with the bound; if that holds, the loop goes on
  bool has_counter_first = true;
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
