// Turns what was found of a function's deck into a plan. Each of the steps has a file of its own.
#pragma once

#include <optional>

#include "languages/c/interpreter/deck/finding.hpp"
#include "languages/c/interpreter/deck/plan.hpp"
#include "languages/c/interpreter/deck/sequel.hpp"

namespace shuffleproof::c {

// None if the function can reach no sequence that could be a deck. Throws InputError or Undecided, as plan_for does.
std::optional<Plan> survey(Unit& unit, CallGraph& calls, Function& function);

// Sets Plan::source and Plan::overwritten.
void find_source(Unit& unit, Plan& plan, const Trial& trial);

// Sets Plan::size.
void settle_size(Unit& unit, CallGraph& calls, Plan& plan, const Finding& finding);

// Where the cards stop short of their array or run past its end: corrects the deck's length, or sets Size::doubt.
void mind_the_edges(Unit& unit, Plan& plan, const Trial& trial);

// Throws Undecided, or sets Plan::doubt, if what was found may not be the deck.
void check_deck(Unit& unit, Plan& plan, const Finding& finding);

// For a shuffle that is only part of its function: makes the sequel part of it too.
bool can_take_in(const Plan& plan, const Sequel& sequel);
void take_in(Plan& plan, const Sequel& sequel);

// Why there is no verdict on a shuffle with this sequel.
std::string doubt_about(const Unit& unit, const Plan& plan, const Sequel& sequel);

}  // namespace shuffleproof::c
