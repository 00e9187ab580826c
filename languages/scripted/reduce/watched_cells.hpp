// How the objects of a run appear as the named cells of a WatchedState.
//
// A cell is a variable, a field, an item of a list, or a place on the stack. References, functions and draws that are
// still to be made are no cells but part of the control, and so is the size of a list. Three kinds of object have cells
// that may be absent:
//
//   - an object of JavaScript's has one for each field whose name is a number;
//   - a sparse array, which grows where it is written to, has one for each item, and its length is left out;
//   - a list that is searched has one more for each number or card in it, so that a search reads just that one.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "enumerate/reductions/watched_machine.hpp"
#include "languages/scripted/run/interpreter.hpp"

namespace shuffleproof::scripted {

// Unlike its ObjectId, it stays the same from state to state. The stack has the name 0.
using ObjectName = std::uint32_t;

enum class CellKind : std::uint8_t { item, field, member };

inline CellName name_of_cell(ObjectName object, CellKind kind, std::uint32_t key) {
  return (CellName{object} * 4 + static_cast<CellName>(kind)) << 32 | key;
}

// What a list that is searched holds, beside empty places.
enum class Members : std::uint8_t { numbers, cards, anything };

class CellNamer {
 public:
  explicit CellNamer(Interpreter& interpreter) : it_(interpreter) {}

  // Whether a value in this object, or on the stack if it is null, is a cell.
  static bool is_cell(const Object* object, Value value);
  static bool is_cell(const Field& field);
  bool is_numbered_field(Symbol name) const;

  // The key of the cell that says whether a list has this member. None if it is not of the kind.
  static std::optional<std::uint32_t> member_key(Value value, Members members);

  // Of the world of the interpreter, in which nothing is concealed. It is made of these objects, in this order.
  // Throws WrongGuess if a list holds other things than `searched` says.
  WatchedState describe(const std::vector<std::pair<ObjectId, ObjectName>>& objects);

  std::set<ObjectName> sparse;
  std::map<ObjectName, Members> searched;

 private:
  void add_object(const Object& object, ObjectName name);
  void add_members(const Object& list, ObjectName name, Members& members);
  void add_value(bool is_a_cell, CellName name, Value value);
  void add_to_control(Value value);
  std::uint64_t bits_of(Value value);

  template <class... Plain>
  void append(const Plain&... plain) {
    (state_.control.append(reinterpret_cast<const char*>(&plain), reinterpret_cast<const char*>(&plain + 1)), ...);
  }

  Interpreter& it_;
  WatchedState state_;
  std::size_t most_cells_ = 0;
  std::vector<ObjectName> names_;  // of the objects that are newer than the call
  std::map<std::pair<std::uint32_t, std::int64_t>, std::uint32_t> large_values_;
};

}  // namespace shuffleproof::scripted
