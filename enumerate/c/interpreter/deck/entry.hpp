// Brings a program to the start of a function: by running main up to the call, or else by making a call up.
#pragma once

#include <string>

#include "enumerate/c/interpreter/run/executor.hpp"

namespace shuffleproof::c {

// A state whose only frame is that of the function, with its parameters in their variables.
struct Entry {
  State state;
  bool is_made_up = false;
  std::string why_not_from_main;  // if there is a main, and the call is made up all the same
};

// The length of the decks in a made-up call, until a size is asked for.
inline constexpr std::uint32_t made_up_length = 5;

Entry entry_of(Unit& unit, Function& function);

// Stores a value that must not matter: if it does, the shuffle is undecided and the message gives this name.
void store_unknown(Memory& memory, Address address, std::uint32_t size, const std::string& name);

}  // namespace shuffleproof::c
