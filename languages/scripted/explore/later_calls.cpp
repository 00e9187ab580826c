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

// As in `this.discards = []`: an empty list that no call writes to has been replaced by another, and neither has
// any other owner than a class, which gives its objects their first values.
bool CallMachine::is_emptied_again(ObjectId owner, Value before, Value& after) {
  const auto is_empty = [&](Value list) {
    return it_.has_shape(list, Shape::list) && it_.at(list).items.empty() && it_.at(list).missing.is(Kind::unset) &&
           it_.at(list).parent.matches(it_.at(before).parent);
  };
  if (!is_empty(before) || it_.ages[before.ref] != Interpreter::Age::frozen) return false;
  const Value replacement = it_.read(after);
  if (!is_empty(replacement) || replacement.ref < it_.ages.size()) return false;
  // Only lasting objects count, and those are older than the call or else are leftovers themselves.
  std::ptrdiff_t owners = 0;
  for (ObjectId id = it_.world.library_objects; id < it_.ages.size(); ++id) {
    if (it_.world.objects[id].shape == Shape::klass && id != owner) continue;
    const auto is_either = [&](Value each) { return each.matches(before) || each.matches(replacement); };
    const Object& object = it_.world.objects[id];
    owners += std::ranges::count_if(object.fields, is_either, &Field::value);
    for (std::size_t slot = 0; slot < object.items.size(); ++slot) {
      const bool is_of_class = object.shape == Shape::scope && it_.program.layouts[object.site].members.contains(slot);
      owners += !is_of_class && is_either(object.items[slot]);
    }
  }
  return owners == 1;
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
    if (Field* field = cell.part == Cell::Part::field ? after.field(cell.key) : nullptr;
        field != nullptr && is_emptied_again(cell.object, value_in(before), field->value))
      continue;
    const bool changes_size = is_list && before.items.size() != after.items.size();
    const auto [entry, is_new] = leftovers_.try_emplace(cell, changes_size);
    has_learnt |= is_new || (changes_size && !std::exchange(entry->second, true));
  }
  if (has_learnt) throw WrongGuess();
}

}  // namespace shuffleproof::scripted
