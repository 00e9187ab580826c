// Shows the runs of a call to the reduction for shuffles that draw again. A cell is a byte, or a bit that is a flag.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "enumerate/reductions/watched_machine.hpp"
#include "languages/c/interpreter/explore/call_machine.hpp"
#include "languages/c/interpreter/reduce/bit_flags.hpp"
#include "languages/c/interpreter/reduce/drawn_indices.hpp"
#include "languages/c/interpreter/reduce/flag_sets.hpp"

namespace shuffleproof::c {

class WatchedCall final : public WatchedMachine, Observer {
 public:
  // `start` must start the machine, which this then has to itself.
  WatchedCall(CallMachine& machine, std::function<Expansion()> start, const std::optional<DrawnList>& list);

  WatchedState start() override;
  WatchedDraw resume(const WatchedState& state) override;
  WatchedDraw resume_some(const WatchedState& state, std::span<const DrawRun> values) override;
  Notes notes() const override { return {.assumptions = machine_.context.assumptions}; }

 private:
  // Of some bytes of a card with a number.
  struct Comparison {
    std::uint64_t offset = 0;
    std::uint16_t size = 0;
    std::uint64_t number = 0;
    auto operator<=>(const Comparison&) const = default;
  };

  void begin(Memory& memory, Deck& deck, const Until& until) override;
  bool executes(Memory& memory, const Instruction& instruction, Value a, Value b) override;
  void note_access(Memory& memory, Address address, std::uint64_t size, bool is_write) override;
  std::optional<std::uint64_t> value_of_cards(Memory& memory, TermId term) override;
  void keep_fresh(Memory& memory, std::vector<Address>& places, std::uint32_t size) override;
  bool wants_tags() const override { return !indices_; }
  void before_snapshot(Memory& memory) override;

  bool tests_card(Memory& memory, Operation operation, Value a, Value b);
  void note_use(Memory& memory, const WordUse& use);
  void note_bytes(Memory& memory, Address address, std::uint64_t size, bool is_write);
  Arrival arrive(Memory& memory, const Snapshot* snapshot, std::vector<Slot> result);
  std::string control_of(Memory& memory, const Snapshot& snapshot) const;
  void add_cells(Memory& memory, Address object, std::vector<NamedCell>& cells) const;
  WatchedDraw collect(const std::function<Expansion()>& step);

  CallMachine& machine_;
  std::function<Expansion()> start_;
  std::vector<WatchedRun> runs_;  // by Arrival::state
  std::size_t most_cells_ = 0;
  bool can_skip_values_ = true;  // until their numbers have been guessed wrongly
  std::optional<DrawnIndexTagger> indices_;
  FlagSets sets_;
  BitChains chains_;
  bool is_noted_by_chain_ = false;       // the access of the instruction that is being run
  std::set<const Site*> sites_of_bits_;  // whose objects have a cell for each bit
  std::map<Comparison, Slot> cards_by_value_;
  std::map<TermId, Slot> odd_cards_;  // for a test of one card: the only card for which it comes out otherwise
};

}  // namespace shuffleproof::c
