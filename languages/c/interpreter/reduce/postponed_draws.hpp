// Makes each draw only when its value is first needed. Draws are independent, so that changes no chance; but a table
// of draws then adds no states, and two draws that are joined as the digits of one number are one wide draw.
//
// Until then the value is opaque, and its source names a term of the draw that is still to be made.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "languages/c/interpreter/run/observer.hpp"

namespace shuffleproof::c {

class DrawPostponer : public Observer {
 public:
  bool executes(Memory& memory, const Instruction& instruction, Value a, Value b) override;
  void meet_draw(Memory& memory) override;
  void resume_postponed(Memory& memory, const DrawNeeded& needed) override;
  void answer(Memory& memory, std::optional<Exact> value) override;
  void before_snapshot(Memory& memory) override;

  // Whether any run has joined two draws, or held several.
  bool has_helped() const override { return has_helped_; }

 protected:
  struct Postponed {
    std::uint32_t serial = 0;  // tells apart the draws that one state holds
    TermId term = 0;
    Exact low = 0;
    Exact high = 0;

    Progression values() const { return {low, 1, high - low + 1}; }
    auto operator<=>(const Postponed&) const = default;
  };

  // Null unless the value or cell is of a postponed draw. Valid until another is made.
  const Postponed* postponed_in(Kind kind, std::uint32_t ref) const;
  Value value_of(const Postponed& postponed, std::uint8_t width);

  // Gives each cell and register that passes the test another kind and reference.
  using Test = std::function<bool(Kind kind, std::uint32_t ref)>;
  static void replace(Memory& memory, const Test& test, const std::function<Value(std::uint32_t ref)>& replacement);
  static void forget(Memory& memory, const Test& test);

 private:
  Test is_of(std::uint32_t serial) const;
  std::uint32_t unused_serial(Memory& memory);
  std::optional<Value> join(Memory& memory, Operation operation, const Postponed& high, const Postponed& low);

  std::vector<Postponed> all_;  // by Opaque::source, above its bits for the size
  std::map<Postponed, std::uint32_t> numbers_;
  bool has_helped_ = false;
};

}  // namespace shuffleproof::c
