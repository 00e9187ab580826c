#include "languages/scripted/reduce/watched_cells.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "enumerate/reductions/pattern.hpp"

namespace shuffleproof::scripted {

bool CellNamer::is_cell(const Object* object, Value value) {
  const bool has_cells = object == nullptr || object->shape == Shape::list || object->shape == Shape::scope;
  return has_cells && !value.is(Kind::object) && !value.is(Kind::function) && !value.is(Kind::pending);
}

bool CellNamer::is_cell(const Field& field) { return field.name != names::class_name && is_cell(nullptr, field.value); }

bool CellNamer::is_numbered_field(Symbol name) const {
  return std::isdigit(static_cast<unsigned char>(it_.program.text_of(name)[0])) != 0;
}

std::optional<std::uint32_t> CellNamer::member_key(Value value, Members members) {
  if (members == Members::cards)
    return value.is(Kind::card) && value.is_tag() ? std::optional(value.ref) : std::nullopt;
  const bool is_number = members == Members::numbers && (value.is(Kind::integer) || value.is(Kind::index)) &&
                         (value.type == Type::any || value.type == Type::int32);
  const std::int64_t number = value.ref + value.bits;
  return is_number && number == static_cast<std::int32_t>(number) ? std::optional<std::uint32_t>(number) : std::nullopt;
}

WatchedState CellNamer::describe(const std::vector<std::pair<ObjectId, ObjectName>>& objects) {
  const World& world = it_.world;
  const std::size_t older = it_.ages.size();
  state_ = {};
  state_.cells.reserve(most_cells_);
  names_.resize(world.used - older);
  for (const auto& [id, name] : objects) {
    if (id >= older) names_[id - older] = name;
  }

  const Wait wait = world.wait.value_or(Wait{});
  redraws::require(world.ranked == 0 && !wait.for_rank);
  append(wait.draw, world.sorting, world.last_seed, world.draws.size(), world.frames.size(), world.stack.size());
  for (const PendingDraw& draw : world.draws) append(draw.low, draw.span, draw.fraction_bits, draw.is_enumerated);
  for (const Frame& frame : world.frames) {
    append(frame.next, frame.base);
    add_to_control(Value::object(frame.scope));
    add_to_control(frame.self);
  }
  add_to_control(world.result);
  for (std::uint32_t place = 0; place < world.stack.size(); ++place)
    add_value(is_cell(nullptr, world.stack[place]), name_of_cell(0, CellKind::item, place), world.stack[place]);

  std::vector<std::pair<ObjectId, ObjectName>> by_name = objects;
  std::ranges::sort(by_name, {}, &std::pair<ObjectId, ObjectName>::second);
  for (const auto& [id, name] : by_name) add_object(world.objects[id], name);
  most_cells_ = std::max(most_cells_, state_.cells.size());
  return std::move(state_);
}

void CellNamer::add_object(const Object& object, ObjectName name) {
  const bool is_sparse = object.shape == Shape::list && sparse.contains(name);
  append(name, object.shape, object.element, object.site, is_sparse ? 0 : object.items.size());
  add_to_control(object.parent);
  add_to_control(object.missing);
  for (std::uint32_t place = 0; place < object.items.size(); ++place) {
    const Value item = object.items[place];
    const bool is_a_cell = is_cell(&object, item);
    // The length of a sparse array must follow from its cells.
    if (is_sparse) redraws::require(is_a_cell && (!item.is(Kind::unset) || place + 1 < object.items.size()));
    if (!is_a_cell) append(place);
    if (!is_sparse || !item.is(Kind::unset)) add_value(is_a_cell, name_of_cell(name, CellKind::item, place), item);
  }

  const auto in_order = static_cast<std::ptrdiff_t>(state_.cells.size());
  for (const Field& field : object.fields) {
    const bool is_a_cell = is_cell(field);
    if (!is_a_cell || !is_numbered_field(field.name)) append(field.name, field.is_static, field.type, is_a_cell);
    add_value(is_a_cell, name_of_cell(name, CellKind::field, field.name), field.value);
  }
  append(names::none);
  const auto search = object.shape == Shape::list ? searched.find(name) : searched.end();
  if (search != searched.end() && search->second != Members::anything) add_members(object, name, search->second);
  std::vector<NamedCell>& cells = state_.cells;
  std::ranges::sort(cells.begin() + in_order, cells.end(), {}, &NamedCell::name);
  cells.erase(std::unique(cells.begin() + in_order, cells.end()), cells.end());
}

void CellNamer::add_members(const Object& list, ObjectName name, Members& members) {
  for (const Value item : list.items) {
    if (item.is(Kind::forgotten) || item.is(Origin::counter)) throw Misguess(Misguess::About::cell, item.bits);
    if (const std::optional<std::uint32_t> key = member_key(item, members)) {
      state_.cells.push_back({name_of_cell(name, CellKind::member, *key)});
    } else if (!item.is_nothing()) {
      members = Members::anything;
      throw WrongGuess();
    }
  }
}

void CellNamer::add_value(bool is_a_cell, CellName name, Value value) {
  if (!is_a_cell) return add_to_control(value);
  const std::optional<Slot> card = value.is_tag() ? std::optional<Slot>(value.ref) : std::nullopt;
  if (card) value.ref = 0;
  state_.cells.push_back({name, bits_of(value), card});
}

void CellNamer::add_to_control(Value value) {
  redraws::require(!value.is_tag());
  const bool is_reference = value.is(Kind::object) || value.is(Kind::function);
  if (is_reference && value.ref >= it_.ages.size()) value.ref = names_[value.ref - it_.ages.size()];
  append(value);
}

std::uint64_t CellNamer::bits_of(Value value) {
  // Which guess has left a value out makes no difference to a run that does not need it.
  if (value.is(Kind::forgotten) || value.is(Origin::counter)) value.bits = 0;
  const bool is_small = value.ref == 0 && value.bits == static_cast<std::int32_t>(value.bits);
  const std::uint32_t content =
      is_small ? static_cast<std::uint32_t>(value.bits)
               : large_values_.try_emplace({value.ref, value.bits}, large_values_.size()).first->second;
  const std::array<std::uint8_t, 4> tags{static_cast<std::uint8_t>(value.kind), static_cast<std::uint8_t>(value.type),
                                         static_cast<std::uint8_t>(2 * value.is_boxed + is_small), value.mark};
  return std::uint64_t{std::bit_cast<std::uint32_t>(tags)} << 32 | content;
}

}  // namespace shuffleproof::scripted
