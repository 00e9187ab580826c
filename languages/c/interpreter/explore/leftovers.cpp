#include "languages/c/interpreter/explore/leftovers.hpp"

#include <algorithm>
#include <set>

#include "languages/c/interpreter/run/seed_values.hpp"

namespace shuffleproof::c {
namespace {

std::set<ObjectId> reachable_from(const State& state, std::vector<ObjectId> pending) {
  std::set<ObjectId> reached;
  while (!pending.empty()) {
    const ObjectId id = pending.back();
    pending.pop_back();
    const Object* object = object_in(state, id);
    if (!reached.insert(id).second || object == nullptr) continue;
    for (std::size_t at = 0; at + pointer_size <= object->cells.size(); ++at) {
      const Cell* cells = &object->cells[at];
      if (cells->kind != Kind::pointer || cells->part != 0) continue;
      Value pointer{0, cells->ref, Kind::pointer};
      for (std::uint32_t part = 0; part < pointer_size; ++part)
        pointer.bits |= std::uint64_t{cells[part].byte} << (8 * part);
      const Address target = Address::of(pointer);
      if (target.object >= first_global || state.objects[target.object].generation == target.generation)
        pending.push_back(target.object);
    }
  }
  return reached;
}

// `used` is the same object after the call, if it has lasted.
std::shared_ptr<Object> brought_anew(const std::shared_ptr<Object>& original, const Object* used) {
  const auto is_seed = [](Cell cell) { return cell.kind == Kind::opaque && cell.part == SeedValue::last_byte; };
  if (!original || (original.get() == used && std::ranges::none_of(original->cells, is_seed))) return original;
  auto object = std::make_shared<Object>(*original);
  for (std::size_t at = 0; at < object->cells.size(); ++at) {
    Cell& cell = object->cells[at];
    if (is_seed(cell)) cell.byte = 0;  // it may be another one each time
    if (used != nullptr && used->cells[at].kind == Kind::generator) cell = used->cells[at];
  }
  return object;
}

}  // namespace

const Object* object_in(const State& state, ObjectId id) {
  if (id < first_global) return state.objects[id].object.get();
  return id - first_global < state.globals.size() ? state.globals[id - first_global].get() : nullptr;
}

std::optional<State> called_again(State after, const State& entry, const std::vector<ObjectId>& kept) {
  const std::set<ObjectId> lasting = reachable_from(after, kept);
  for (ObjectId id = 0; id < entry.objects.size(); ++id) {
    const ObjectSlot& original = entry.objects[id];
    ObjectSlot& slot = after.objects[id];
    const bool is_same = slot.generation == original.generation;
    if (!original.object || (is_same && lasting.contains(id))) continue;
    if (lasting.contains(id)) {
      // What the kept objects have freed is no loss, but nothing else can be put back without its place.
      if (!reachable_from(entry, kept).contains(id)) return std::nullopt;
      continue;
    }
    slot = {brought_anew(original.object, is_same ? slot.object.get() : nullptr), original.generation};
    std::erase(after.free_ids, id);
  }
  for (ObjectId index = 0; index < after.globals.size(); ++index) {
    if (lasting.contains(first_global + index)) continue;
    after.globals[index] =
        brought_anew(index < entry.globals.size() ? entry.globals[index] : nullptr, after.globals[index].get());
  }
  after.frames = entry.frames;
  after.registers = entry.registers;
  after.locals = entry.locals;
  after.variables = entry.variables;
  after.result_address = entry.result_address;
  after.drew_from_clock = {};
  return after;
}

}  // namespace shuffleproof::c
