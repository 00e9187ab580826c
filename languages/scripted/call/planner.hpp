// Proposes a call of one function, or of some statements in it: where its cards go in and come out, what holds their
// number, and which numbers of cards it takes.
#pragma once

#include <set>

#include "languages/scripted/call/trial.hpp"

namespace shuffleproof::scripted {

inline constexpr int few_cards = 6;
inline constexpr int many_cards = 120;

struct Plan {
  // The worse come first.
  enum class Fit {
    none,
    no_draw,    // it is stuck before it draws
    idle,       // it draws, but no deck changes
    failing,    // every trial run of the program's own call, and no list is seen to be its deck
    stuck,      // at something that is not modelled
    hidden,     // the shuffled cards are only in a local variable
    doubtful,   // which places hold cards
    faulting,   // every trial run
    one_step,   // it makes a single swap or so
    imperfect,  // it loses cards, or gives a sample
    whole,
  };

  Fit fit = Fit::none;
  CallRecord record;
  Problem problem;  // unless it is usable

  bool is_usable() const { return fit >= Fit::faulting; }
};

// `record` names the function and the statements. `mentioned` has the names that they, or what they call, use.
Plan plan_call(LoadedProgram& loaded, const CallRecord& record, const std::set<Symbol>& mentioned);

// More cards than any sample that the options ask for.
int trial_size(const ShuffleOptions& options);

// Sets CallRecord::sizing, and finds what holds the number of cards. Throws Undecided for a count that leaves cards
// out.
void settle_sizes(LoadedProgram& loaded, CallRecord& record);

// The fewest cards from which the call can take the sample that it returns.
int least_size_of(LoadedProgram& loaded, const CallRecord& record);

}  // namespace shuffleproof::scripted
