// Brings a program to the start of a function: by following it up to its first call, or else by making a call up.
#pragma once

#include <exception>
#include <optional>
#include <vector>

#include "languages/c/interpreter/call/call_graph.hpp"
#include "languages/c/interpreter/run/executor.hpp"

namespace shuffleproof::c {

// The calls that were under way when a function was entered.
struct Callers {
  std::vector<Frame> frames;
  std::vector<Value> registers;
  std::vector<ObjectId> locals;
};

// What has happened on the way to a function.
struct Way {
  // If it has arrived, its only frame is that of the function, with the parameters in their variables.
  State state;
  std::optional<Callers> callers;   // none unless the program itself has arrived
  std::string skipped_constructor;  // of a made-up object, if it could not be followed
  std::vector<Seeding> seedings;

  // Why the program has not arrived.
  std::optional<Fault> fault;
  std::exception_ptr obstacle;
  std::uint64_t steps = 0;
  bool rests_on_input = false;  // if only on there being some
};

// No guess goes into this but the inputs: a value that is read or drawn on the way stays unknown.
Way follow_program(Unit& unit, CallGraph& graph, Function& function, const Inputs& inputs);

// Goes on from wherever the program has stopped. Objects come from their default constructors, and all else is unknown.
Way make_up_call(Unit& unit, Function& function, Way stopped);

// Runs on, and gives each draw an unknown value, unless the state's inputs have a seed for it.
Stop run_before_shuffle(Memory& memory, const Until& until);

// Lets a call that has ended return, and runs on to the next call of the function. False if that does not come soon.
bool run_to_next_call(Memory& memory, const Callers& callers, const Function& function, TrialDraws& draws);

// Stores a value that must not matter: if it does, ValueNeeded has this name.
void store_unknown(Memory& memory, Address address, std::uint32_t size, const std::string& name);

}  // namespace shuffleproof::c
