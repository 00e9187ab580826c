// Runs the states of one call to their next draws, in every way that they can go.
#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "languages/c/interpreter/explore/deck.hpp"
#include "languages/c/interpreter/explore/later_calls.hpp"
#include "languages/c/interpreter/explore/snapshot.hpp"
#include "languages/c/interpreter/explore/weights.hpp"
#include "languages/c/interpreter/run/observer.hpp"
#include "languages/c/protocol.hpp"
#include "support/interner.hpp"

namespace shuffleproof::c {

// Cards go unseen until some path shows that the code depends on their values.
enum class Handling : std::uint8_t { unseen, by_value };

// Both calls may throw Undecided, CardsSeen, or WrongGuess as Machine does.
class CallMachine {
 public:
  // `later` is null if the call is made only once.
  CallMachine(Unit& unit, const PreparedCall& call, const CardOrigin& origin, LaterCalls* later)
      : context(unit), call_(call), origin_(origin), later_(later), deck_(call, origin, unit.source.options.take) {}

  Context context;
  Observer* observer = nullptr;  // from the next start on

  // If set, it is given each run's last state, or else the result, and no state is stored.
  std::function<Arrival(Memory&, const Snapshot*, std::vector<Slot> result)> arrive;

  // Forgets every state, and keeps what its guesses have taught it.
  // While the others go unseen, one card may keep its value.
  Expansion start(State entry, Handling handling, std::optional<std::uint32_t> seen_card);
  bool can_leave_card_seen() const;
  Expansion resume(StateId id);
  // It may leave out the runs for values that are not wanted. Their arrivals have a state from `first_skipped` up.
  using ValueTest = std::function<bool(std::int64_t)>;
  static constexpr StateId first_skipped = StateId{1} << 31;
  Expansion expand(const State& from, const std::vector<Slot>& card_in_slot, const ValueTest& is_wanted = nullptr);

  // What such a fault may rest on, and how to learn more.
  std::optional<Problem> doubt_of(FaultKind kind) const;

 private:
  // The first state that was found with its key. It stands for all the others, with their cards in its cards' slots.
  struct Stored {
    State state;
    std::vector<Slot> card_in_slot;
    std::size_t slot_of_seen = 0;
    std::optional<Fault> fault;  // if it has lost a card for good
  };

  void take_cards(Memory& memory);
  void rehearse(const State& entry);
  std::vector<Leaf> follow(State state, const std::vector<Slot>& card_in_slot, const ValueTest& is_wanted = nullptr);
  Arrival advance(Memory& memory, const std::vector<Slot>& card_in_slot);
  Stop run_to_draw(Memory& memory);
  void look_for_cycle(State state);
  void take_snapshot(Memory& memory);
  std::vector<Slot> final_order(Memory& memory);
  std::optional<Fault> lasting_loss(const State& from, const std::vector<Slot>& lost);
  Arrival arrival_at(const Fault& fault) const;
  void start_again_if_outgrown();
  Expansion with_work(Expansion expansion);

  const PreparedCall& call_;
  const CardOrigin& origin_;
  LaterCalls* later_;
  Deck deck_;
  Handling handling_ = Handling::unseen;
  std::optional<std::uint32_t> seen_card_;
  Snapshot snapshot_;
  std::deque<Stored> states_;
  Interner keys_;  // with the same numbers
  std::uint64_t steps_charged_ = 0;
  bool can_confirm_losses_ = true;  // until a path that was to confirm one does not end
};

}  // namespace shuffleproof::c
