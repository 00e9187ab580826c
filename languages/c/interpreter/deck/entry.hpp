// Brings a program to the start of a function: by running main up to the call, or else by making a call up.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "languages/c/interpreter/run/executor.hpp"

namespace shuffleproof::c {

// The calls that were under way when a function was entered.
struct Callers {
  std::vector<Frame> frames;
  std::vector<Value> registers;
  std::vector<ObjectId> locals;
  std::vector<Value> variables;  // of the outermost
};

// A state whose only frame is that of the function, with its parameters in their variables.
struct Entry {
  State state;
  std::optional<Callers> callers;  // none if the call is made up
  std::string why_not_from_main;   // if there is a main, and the call is made up all the same

  bool is_made_up() const { return !callers; }
};

// The length of the decks in a made-up call, until a size is asked for.
inline constexpr std::uint32_t made_up_length = 5;

// The initialisers of the globals, and then main.
std::vector<Function*> starts_of_program(Program& program);
void enter_start(Memory& memory, Function& start);

Entry entry_of(Unit& unit, Function& function);
// The same, with no caller run before it. Throws Faulted or Undecided.
State made_up_entry(Unit& unit, Function& function);

// Hands a call that has ended back to its callers.
State returned_to(const Callers& callers, State ended);

// Runs on to the next call of the function. None if that does not come, or cannot be followed.
std::optional<Entry> next_entry(Unit& unit, State state, const Function& function, std::uint64_t steps);

// Stores a value that must not matter: if it does, the shuffle is undecided and the message gives this name.
void store_unknown(Memory& memory, Address address, std::uint32_t size, const std::string& name);

}  // namespace shuffleproof::c
