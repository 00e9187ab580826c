// Which function of a file is the shuffle, which sequence is its deck, and how to call it on n cards.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "languages/c/interpreter/deck/call_graph.hpp"
#include "languages/c/interpreter/deck/entry.hpp"
#include "languages/c/interpreter/deck/trial.hpp"

namespace shuffleproof::c {

enum class SizeRule {
  counted,  // the function is told the size, or its deck carries it
  fixed,    // by the code
  bare,     // a pointer alone, behind which there may be more cards than the function reaches
};

struct Size {
  SizeRule rule = SizeRule::counted;
  std::optional<std::uint32_t> own;  // to check when none is asked for
  std::uint32_t least = 0;           // that the code takes for granted
  bool is_guess = false;             // nothing shows `own` but how far the function was seen to reach
  std::optional<std::string> doubt;  // why `own` gives no verdict, or why there is none
};

struct Plan {
  Function* function = nullptr;
  Setting setting;
  std::optional<Callers> callers;     // none if the call is made up
  std::size_t deck = 0;               // the sequence that holds the cards at the end
  std::optional<std::size_t> source;  // the one that holds them at the start; none if the function makes them
  std::vector<bool> overwritten;      // by field: whether the function sets it in every card, as it may a sort key
  bool has_moved_cards = false;       // in the trial
  bool has_shuffled = false;          // likewise: it left the same cards in several orders
  bool leaves_card_out = false;       // its last card never moved
  bool is_one_step = false;           // it made too few draws for more than one swap
  bool has_made_up_cards = false;
  Size size;

  std::optional<std::string> doubt;  // why this may not be the deck; only a fault on the way then gives a verdict

  std::set<std::string> assumes;
  std::set<std::string> warnings;

  bool is_main() const { return function->name == "main"; }
  const Sequence& cards() const { return setting.sequences[deck]; }
  // The sequence whose length is the number of cards.
  const Sequence& sized() const { return setting.sequences[source.value_or(deck)]; }
  // What the verdict is about.
  std::string subject() const;
};

// The cause, after the file and the line of the function.
std::string placed(const Unit& unit, const Plan& plan, const std::string& cause);
[[noreturn]] void give_up(const Unit& unit, const Plan& plan, const std::string& cause);

// Thrown when the file has no such function as was asked for, or no function that draws.
struct NoFunction {
  std::string message;
  bool is_undecided = false;  // and not the user's mistake
};

// Throws NoFunction, InputError when the user must choose, or Undecided.
Plan plan_for(Unit& unit);

struct SizedSetting {
  Setting setting;
  bool has_made_up_cards = false;
};

// The plan's own cards are used if they are as many as are wanted. Throws Undecided if the function cannot be called on
// this many cards.
SizedSetting setting_for(Unit& unit, const Plan& plan, std::uint32_t cards);

}  // namespace shuffleproof::c
