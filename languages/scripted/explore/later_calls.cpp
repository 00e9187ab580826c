// The part of CallMachine that makes one call stand for all: whatever a call may leave changed is unknown at its start.
#include <algorithm>
#include <utility>

#include "languages/scripted/explore/machine.hpp"

namespace shuffleproof::scripted {

void CallMachine::hide_leftovers() {
  for (const auto& [cell, changes_size] : leftovers_) {
    Object& object = it_.world.objects[cell.object];
    const Value unknown = Value::unknown(Origin::leftover, name_of(cell));
    if (cell.part == Cell::Part::variable) {
      object.items[cell.key] = unknown;
    } else if (cell.part == Cell::Part::items) {
      if (object.shape != Shape::list) it_.need(unknown);
      std::ranges::fill(object.items, unknown);
      if (changes_size) object.missing = unknown;
    } else if (Field* field = object.field(cell.key)) {
      field->value = unknown;
    } else {
      const Field* first_value = it_.find_member(Value::object(cell.object), cell.key).field;
      object.fields.push_back({cell.key, false, first_value != nullptr ? first_value->type : Type::any, unknown});
    }
  }
}

// A list goes by the name of what holds it.
Symbol CallMachine::name_of(const Cell& cell) const {
  const World& first = setup_.world();
  if (cell.part == Cell::Part::field) return cell.key;
  if (cell.part == Cell::Part::variable) return it_.program.layouts[first.objects[cell.object].site].names[cell.key];
  for (const Object& object : first.objects) {
    for (const Field& field : object.fields) {
      if (field.value.matches(Value::object(cell.object))) return field.name;
    }
    for (std::size_t slot = 0; object.shape == Shape::scope && slot < object.items.size(); ++slot) {
      const Symbol name = it_.program.layouts[object.site].names[slot];
      if (object.items[slot].matches(Value::object(cell.object)) && name != names::none) return name;
    }
  }
  return it_.program.symbol("a list");
}

// If no path needs what a call leaves behind, every call is like the first.
void CallMachine::note_leftovers() {
  bool has_learnt = false;
  for (const Cell& cell : it_.written) {
    if (setup_.is_renewed(cell)) continue;
    Object before = setup_.world().objects[cell.object];
    Object& after = it_.world.objects[cell.object];
    const auto value_in = [&](Object& object) {
      if (cell.part == Cell::Part::variable) return object.items[cell.key];
      const Field* field = object.field(cell.key);
      if (field == nullptr) field = it_.find_member(object.parent, cell.key).field;
      return field != nullptr ? field->value : Value{};
    };
    const bool is_list = cell.part == Cell::Part::items;
    if (is_list ? std::ranges::equal(before.items, after.items, &Value::matches)
                : value_in(before).matches(value_in(after)))
      continue;
    const bool changes_size = is_list && before.items.size() != after.items.size();
    const auto [entry, is_new] = leftovers_.try_emplace(cell, changes_size);
    has_learnt |= is_new || (changes_size && !std::exchange(entry->second, true));
  }
  if (has_learnt) throw WrongGuess();
}

}  // namespace shuffleproof::scripted
