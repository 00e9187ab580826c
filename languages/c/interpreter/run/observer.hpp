// The points at which a reduction can watch a run, or take part in it. Ordinary exploring has no observer.
#pragma once

#include <optional>
#include <vector>

#include "languages/c/interpreter/run/executor.hpp"

namespace shuffleproof::c {

class Deck;

// Any call may throw what Memory's may. An observer that cannot go on throws Undecided.
class Observer {
 public:
  virtual ~Observer() = default;

  // Comes once the cards are known, and before any other call. They have no tags if wants_tags() is false.
  virtual bool wants_tags() const { return true; }
  virtual void begin(Memory& /*memory*/, Deck& /*deck*/, const Until& /*until*/) {}

  // Whether it has run the instruction itself. The operands are those of the instruction.
  virtual bool executes(Memory& /*memory*/, const Instruction& /*instruction*/, Value /*a*/, Value /*b*/) {
    return false;
  }
  virtual void note_access(Memory& /*memory*/, Address /*address*/, std::uint64_t /*size*/, bool /*is_write*/) {}

  // Of a term that differs between cards, if the observer can follow that.
  virtual std::optional<std::uint64_t> value_of_cards(Memory& /*memory*/, TermId /*term*/) { return std::nullopt; }

  // The program has come to State::draw. The observer may answer it, and then the run goes on.
  virtual void meet_draw(Memory& /*memory*/) {}
  // The program needs a value of Unknown::postponed. The observer sets State::draw, or else throws.
  virtual void resume_postponed(Memory& /*memory*/, const DrawNeeded& needed) { throw Undecided(needed.problem()); }
  // For a draw that the observer itself has set.
  virtual void answer(Memory& /*memory*/, std::optional<Exact> /*value*/) {}

  // Leaves those places, each of so many bytes, in which a number may have become a card.
  virtual void keep_fresh(Memory& /*memory*/, std::vector<Address>& /*places*/, std::uint32_t /*size*/) {}
  virtual void before_snapshot(Memory& /*memory*/) {}

  // False if the rehearsals have shown that plain exploring does as well.
  virtual bool has_helped() const { return true; }
  // It has not helped, or the code has looked at its cards. Whether to start again, with another guess.
  virtual bool guesses_again() { return false; }
};

// Finishes the instruction at which the state stands.
inline void give_result(State& state, Value result) {
  Frame& frame = state.frames.back();
  state.registers[frame.first_register + frame.instruction().result] = result;
  ++frame.next;
}

inline Value operand_of(const State& state, Operand operand) {
  const Frame& frame = state.frames.back();
  return operand >= 0 ? state.registers[frame.first_register + operand] : frame.body->constants[~operand];
}

// Calls `visit` with the start of each object, and of each global that has been written.
void for_each_object(const State& state, const auto& visit) {
  for (ObjectId id = 0; id < state.objects.size(); ++id) {
    if (state.objects[id].object) visit(Address{.object = id, .generation = state.objects[id].generation});
  }
  for (ObjectId index = 0; index < state.globals.size(); ++index) {
    if (state.globals[index]) visit(Address{first_global + index});
  }
}

}  // namespace shuffleproof::c
