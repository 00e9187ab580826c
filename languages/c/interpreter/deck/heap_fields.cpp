#include "languages/c/interpreter/deck/heap_fields.hpp"

#include <set>

namespace shuffleproof::c {
namespace {

// Null unless the object is on the heap, and is just one of that type.
Site* mark(Memory& memory, std::optional<Address> object, const Type& type, std::set<std::uint32_t> boundaries) {
  const bool is_whole = object && object->offset == 0 && memory.room_at(*object) == type.size;
  Site* site = is_whole ? memory.heap_site_of(*object) : nullptr;
  std::erase_if(boundaries, [&](std::uint32_t offset) { return offset == 0 || offset >= type.size; });
  if (site != nullptr) site->boundaries.assign(boundaries.begin(), boundaries.end());
  return site;
}

std::optional<Address> target_of(Memory& memory, Path pointer) {
  pointer.offsets.push_back(0);
  return locate(memory, pointer);
}

}  // namespace

void mark_heap_fields(Memory& memory, const Variables& variables) {
  const Body& body = *memory.state.frames[0].body;
  for (std::uint32_t id = 0; id < body.parameter_variables; ++id) {
    const Type& type = *body.variables[id].type;
    if (type.form != Form::pointer || type.element->form != Form::record || type.element->is_library) continue;
    std::set<std::uint32_t> boundaries;
    for (const Member& member : type.element->members) boundaries.insert(member.offset);
    mark(memory, target_of(memory, {Path::Root::parameter, id}), *type.element, boundaries);
  }
  for (const Sequence& list : variables.sequences) {
    if (list.holder != Holder::chain) continue;
    std::set<std::uint32_t> boundaries;
    for (const std::uint32_t link : list.links) boundaries.insert({link, link + pointer_size});
    for (const Address node : elements_of(memory, list)) {
      if (Site* site = mark(memory, node, *list.card, boundaries)) site->is_node = true;
    }
  }
}

}  // namespace shuffleproof::c
