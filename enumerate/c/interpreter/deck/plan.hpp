// Which function of a file is the shuffle, which sequence is its deck, and how to call it on n cards.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "enumerate/c/interpreter/deck/call_graph.hpp"
#include "enumerate/c/interpreter/deck/entry.hpp"
#include "enumerate/c/interpreter/deck/trial.hpp"

namespace shuffleproof::c {

struct Plan {
  Function* function = nullptr;
  Setting setting;
  std::optional<Callers> callers;     // none if the call is made up
  std::size_t deck = 0;               // the sequence that holds the cards at the end
  std::optional<std::size_t> source;  // the one that holds them at the start; none if the function makes them
  std::vector<bool> overwritten;      // by field: whether the function sets it in every card, as it may a sort key
  bool has_moved_cards = false;       // in the trial

  std::optional<int> own_size;
  bool is_size_fixed = false;
  bool is_size_guessed = false;  // from how far the function was seen to reach
  std::uint32_t least_size = 0;  // that it takes for granted, though its deck carries a length
  bool has_made_up_cards = false;

  std::optional<std::string> doubt;  // why this may not be the deck; only a fault on the way then gives a verdict

  std::string subject;
  std::set<std::string> assumes;
  std::set<std::string> warnings;

  bool is_main() const { return function->name == "main"; }
};

// Thrown when the file has no such function as was asked for, or no function that draws.
struct NoFunction {
  std::string message;
  bool is_undecided = false;  // and not the user's mistake
};

// Throws NoFunction, InputError when the user must choose, or Undecided.
Plan plan_for(Unit& unit);

// The same for one function. None if it can reach no sequence that could be a deck.
std::optional<Plan> survey(Unit& unit, CallGraph& calls, Function& function);

struct SizedSetting {
  Setting setting;
  bool has_made_up_cards = false;
};

// The plan's own cards are used if they are as many as are wanted. Throws Undecided if the function cannot be called on
// this many cards.
SizedSetting setting_for(Unit& unit, const Plan& plan, std::uint32_t cards);

}  // namespace shuffleproof::c
