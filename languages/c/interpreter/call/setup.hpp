// Sets up the call that a record describes, on so many cards. This is trusted, and the search for the record is not.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "languages/c/interpreter/call/entry.hpp"
#include "languages/c/interpreter/call/region.hpp"
#include "languages/c/interpreter/deck/row.hpp"
#include "languages/c/interpreter/deck/variables.hpp"

namespace shuffleproof::c {

// The room behind a pointer, while nothing is known of its size.
inline constexpr std::uint32_t roomy_length = 1024;

// With other values it might be.
struct ShuffleNotReached : Undecided {
  using Undecided::Undecided;
};

struct PreparedCall {
  CallRecord record;
  Function* function = nullptr;
  std::uint32_t cards = 0;  // 0 leaves every sequence as the program has it
  std::shared_ptr<const Way> way;
  Variables variables;
  std::optional<std::size_t> source;  // among the sequences
  std::optional<std::size_t> deck;
  bool has_made_up_cards = false;

  State entry;  // at the start of the function, or of the turn of the loop in which the region lies
  std::optional<Region> region;
  std::set<std::string> skipped_calls;  // before that entry, as they have no body
  std::vector<bool> exits;              // of the region

  const Body& body() const { return *entry.frames[0].body; }
  const Sequence& sequence(std::optional<std::size_t> index) const { return variables.sequences[index.value_or(0)]; }
  Until until(std::uint64_t steps) const { return {steps, region ? &exits : nullptr}; }

  // Runs from the entry to the region, if there is one.
  void reach_shuffle(Memory& memory) const;
  // Whether the shuffle is part of a loop in its function.
  bool is_in_loop() const { return region && start_of_turn(body(), *region); }
};

// A constant that the text of a call passes.
struct StatedArgument {
  Function* caller = nullptr;
  int line = 0;
  std::int64_t number = 0;
};

class CallBuilder {
 public:
  CallBuilder(Unit& unit, CallGraph& graph, Function& function);

  Unit& unit;
  CallGraph& graph;
  Function& function;
  const Variables variables;
  std::string wanted_deck = unit.source.options.deck;  // by the search; empty for any
  int wanted_line = 0;                    // within the function, from which its shuffle is sought; 0 for all of it
  bool has_unlinked_caller = false;       // in a source of the project, which may call it only once
  std::vector<Function*> other_shuffles;  // which it may call, and which are no part of the one that is sought

  // Whether so much has been spent on ways that did not lead to the function that no more input is worth trying.
  bool has_gone_astray() const;
  // As far as the program gets with the record's inputs.
  std::shared_ptr<const Way> way_of_program(const CallRecord& record, std::uint32_t cards);

  // Throws Undecided, or Faulted for a fault in the function before its region.
  PreparedCall prepare(const CallRecord& record, std::uint32_t cards);

  // 0 unless it is a parameter that is written as an array with a bound.
  std::uint32_t declared_capacity(const Sequence& sequence);

  // None unless it is a parameter.
  std::vector<StatedArgument> stated_arguments(const Scalar& scalar);

 private:
  std::map<std::map<std::string, std::uint64_t>, std::shared_ptr<const Way>> ways_;  // by their inputs
  std::shared_ptr<const Way> made_up_;
  std::uint64_t steps_astray_ = 0;
};

// Puts the cards and the values of its record into a call that stands at its entry.
void set_up(CallBuilder& builder, PreparedCall& call);

// Whether the name is that of something that the program reads or draws, and not of a variable.
inline bool is_input(const std::string& name) { return name.starts_with("the "); }
inline bool is_draw(const std::string& name) { return name.starts_with("the draw"); }

const GivenValue* given_value(const CallRecord& record, const std::string& name);

// What --set gives a scalar. The name of a field may leave out its owner.
std::optional<mpz_class> set_by_user(const ShuffleOptions& options, const std::string& name);

// The plain number that a scalar holds, if it is an integer.
std::optional<std::int64_t> integer_in(Memory& memory, const Scalar& scalar);

}  // namespace shuffleproof::c
