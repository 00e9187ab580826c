// Searches for a call record. Like a prover it is not trusted: it only chooses what the verdict is about.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "languages/c/interpreter/call/proposal.hpp"

namespace shuffleproof::c {

struct SearchResult {
  std::optional<Proposal> best;
  std::optional<Problem> obstacle;  // the most telling of those that were met
};

// The likeliest call of one function.
SearchResult search_calls(CallBuilder& builder);

using CallCheck = std::function<bool(Function&, const CallRecord&)>;

// The likeliest call of the program, which may be in doubt. Throws RivalShuffles, InputError when the user must choose,
// or Undecided.
Proposal choose_call(Unit& unit, CallGraph& graph, const CallCheck& can_be_set_up);

}  // namespace shuffleproof::c
