// Completes a call record from what trial runs of it do: where the cards come from, and where they end.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>

#include "languages/c/interpreter/call/trial.hpp"

namespace shuffleproof::c {

// In ascending order of how sure it is that a call is meant to shuffle. Whether it does so well is no sign of that, or
// an array of indices would be judged in place of a deck that the code ruins.
enum class Merit : std::uint8_t {
  moves_nothing,
  fills,    // a sequence, with values that may repeat
  samples,  // it picks different values, and not always the same
  shuffles_own_cards,
  ruins_given_cards,
  shuffles_given_cards,
};

struct Proposal {
  CallRecord record;
  Merit merit = Merit::moves_nothing;
  std::optional<Problem> doubt;  // why no verdict on this call could be trusted
  std::vector<std::string> rival_decks;
  std::size_t rivals_in_step = 0;          // how many of those were seen to move as the deck does
  std::vector<CallRecord> later_shuffles;  // in other lines of the function

  // Of the trial runs.
  std::uint32_t cards = 0;
  std::optional<ObjectId> home;  // in which the deck starts
  std::uint64_t draws = 0;       // the fewest
  std::size_t moved_cards = 0;   // the most
  Printed printed = Printed::nothing;
  bool is_always_done = false;
  bool faults = false;
  std::vector<std::vector<CardValue>> results;

  bool shuffles() const { return merit == Merit::shuffles_own_cards || merit == Merit::shuffles_given_cards; }
  bool varies() const { return std::ranges::adjacent_find(results, std::not_equal_to()) != results.end(); }
  // As a call is that swaps one pair, or deals one card.
  bool is_one_step() const { return is_always_done && draws + 1 < cards && (draws <= 2 || moved_cards <= 2); }
};

// The number of cards on which a call is tried that can take any number.
inline constexpr std::uint32_t trial_cards = 7;

bool takes_count(const CallRecord& record);
// As far as a name such as that of --deck goes.
bool may_be_deck(const Sequence& sequence, const std::string& wanted);
bool asks_for_sample(const ShuffleOptions& options);

// The record has the function, the entry, the values, and any source whose cards are to be made up. None if the call
// shows no deck. Throws ValueNeeded, Undecided or Faulted.
std::optional<Proposal> propose(CallBuilder& builder, CallRecord record);

// Fills in which elements are cards, what holds their number, and on what sizes the call can be made. False if the
// record takes something for a count that is none.
bool measure(CallBuilder& builder, TrialRuns& trials, std::size_t deck, std::optional<std::size_t> source,
             Proposal& proposal);

// What was made up for the call, other than the cards and their number, that a fault of its runs may rest on.
std::optional<Problem> made_up_cause(const PreparedCall& call, const Context& runs);
Problem resting_on(const Fault& fault, const Problem& cause);

// Fills in the doubt, if there is any.
void raise_doubts(CallBuilder& builder, TrialRuns& trials, std::size_t deck, std::optional<std::size_t> source,
                  Proposal& proposal);

}  // namespace shuffleproof::c
