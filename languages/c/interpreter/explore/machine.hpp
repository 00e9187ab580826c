// The machine of a C or C++ shuffle at one size: it runs a state to its next draws, in every way that it can.
#pragma once

#include <deque>
#include <optional>

#include "languages/c/interpreter/explore/opening.hpp"
#include "languages/c/interpreter/explore/snapshot.hpp"
#include "languages/c/interpreter/explore/weights.hpp"
#include "languages/c/protocol.hpp"
#include "support/interner.hpp"

namespace shuffleproof::c {

// Both calls may throw Undecided, or WrongGuess as Machine does.
class SizedMachine {
 public:
  SizedMachine(Unit& unit, const Plan& plan, std::uint32_t cards) : context_(unit), plan_(plan), cards_(cards) {}

  Expansion start();
  Expansion resume(StateId id);

 private:
  // The first state that was found with its key. It stands for all the others, with their cards in its cards' slots.
  struct Stored {
    State state;
    std::vector<Slot> card_in_slot;
    std::optional<Fault> fault;  // if it has lost a card for good
  };

  template <class Action>
  auto with_cards_as_needed(const Action& action);
  void rehearse();
  std::vector<Leaf> follow(State state, const std::vector<Slot>& card_in_slot);
  Arrival advance(Memory& memory, const std::vector<Slot>& card_in_slot);
  Stop run_to_draw(Memory& memory);
  void look_for_cycle(State state);
  void take_snapshot(Memory& memory);
  std::vector<Slot> final_order(Memory& memory);
  std::optional<Fault> lasting_loss(const Stored& stored, std::size_t cards_present);
  void doubt(const Fault& fault) const;
  void add_notes_and_work(Expansion& expansion);

  Context context_;
  const Plan& plan_;
  std::uint32_t cards_;
  Handling handling_ = Handling::unseen;
  std::optional<Opening> opening_;
  Snapshot snapshot_;
  std::deque<Stored> states_;
  Interner keys_;  // with the same numbers
  std::uint64_t steps_charged_ = 0;
  bool can_confirm_losses_ = true;  // until a path that was to confirm one does not end
  UnevenDraw worst_;
};

}  // namespace shuffleproof::c
