// Sets up the call that a CallRecord describes, on so many cards, and reads its result.
//
// A deck is named by a path, as "cards", "this.cards" or "return". For a string, CallRecord::is_terminated is set. If
// the function makes the cards, CallRecord::first is the least of their numbers.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "languages/common/call_record.hpp"
#include "languages/scripted/call/loaded_program.hpp"

namespace shuffleproof::scripted {

inline constexpr std::string_view returned = "return";

// The function that a record names, and the statements if it is about part of one. Throws InputError if there is none.
struct Subject {
  Subject(const Program& program, const CallRecord& record);

  FunctionId function = 0;
  std::optional<Address> from;
  std::optional<Address> until;
};

// "this", or the first parameter of a method in Python. Empty if it has none.
std::string name_of_self(const Program& program, const Function& function);

// Whether they are integers, each one more than the last.
bool are_successive(std::span<const Value> values);

// The names between the dots of a path.
std::vector<std::string_view> steps_of(std::string_view path);

class CallSetup {
 public:
  // With 0 cards, the deck is left as the code has it. Throws Stuck if the call cannot be set up.
  CallSetup(LoadedProgram& loaded, const CallRecord& record, int cards);

  // An interpreter that stands at the start of the call.
  Interpreter start(Mode mode) const;

  // What a path leads to, now that the interpreter has run on. Unset if it leads nowhere.
  Value value_at(Interpreter& interpreter, std::string_view path) const;

  // The variable of this name, or else the field of the function's own object. Empty if there is neither.
  std::string path_of(Interpreter& interpreter, const std::string& name) const;

  // The cards of the result, at the end of the call. Throws Faulted or Stuck.
  std::vector<Slot> result(Interpreter& interpreter) const;

  // Throws Stuck if the fault may come from how the call was made up, and not from the code.
  void doubt(const Faulted& faulted, const Interpreter& interpreter) const;

  // Whether a later call starts with this set anew, or with the deck in it.
  bool is_renewed(const Cell& cell) const;

  const CallRecord& record() const { return record_; }
  const Function& function() const { return loaded_.unit.program.functions[subject_.function]; }
  const World& world() const { return world_; }
  const std::vector<ObjectId>& changing_objects() const { return changing_; }  // from the start; the deck comes first
  const std::optional<Fault>& fault_on_the_way() const { return fault_on_the_way_; }
  const std::string& description() const { return description_; }

 private:
  struct Location {
    Value* value = nullptr;
    Cell cell;
  };

  [[noreturn]] void refuse(const std::string& cause, const std::string& remedy) const;
  Location locate(Interpreter& interpreter, std::string_view path, bool makes_it) const;
  Location variable(Interpreter& interpreter, Symbol name) const;
  void arrive(Interpreter& interpreter, const std::map<Symbol, Value>& given);
  void open_unset_fields(Interpreter& interpreter, bool is_deck_empty) const;
  void give_values(Interpreter& interpreter, const std::map<Symbol, Value>& given, bool parameters) const;
  void give_cards(Interpreter& interpreter, int count);
  Value new_deck(Interpreter& interpreter) const;
  void describe(Interpreter& interpreter, const std::map<Symbol, Value>& given);
  Slot card_in(Interpreter& interpreter, Value item, std::size_t place) const;

  LoadedProgram& loaded_;
  CallRecord record_;
  Subject subject_;
  World world_;
  Cards cards_;
  std::optional<std::int64_t> first_number_;  // if the values of the cards are the numbers from it on
  ObjectId scope_ = 0;
  ObjectId older_objects_ = 0;    // than the call, whose own scope comes next
  std::vector<Value> arguments_;  // as they were passed
  std::vector<ObjectId> changing_;
  std::optional<Cell> deck_cell_;
  bool is_called_once_ = false;
  bool has_own_size_ = false;
  std::optional<Fault> fault_on_the_way_;
  std::string description_;
};

}  // namespace shuffleproof::scripted
