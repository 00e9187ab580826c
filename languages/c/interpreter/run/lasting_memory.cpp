#include "languages/c/interpreter/run/lasting_memory.hpp"

#include <algorithm>

namespace shuffleproof::c {

LastingMemory::LastingMemory(const State& entry) {
  for (const ObjectSlot& slot : entry.objects) generations_.push_back(slot.object ? slot.generation : -1);
}

void LastingMemory::exempt_object(ObjectId id) {
  if (id < generations_.size()) generations_[id] = -1;
}

void LastingMemory::exempt(Address address, std::uint32_t size) {
  if (lasts(address) && size > 0) note_write(address, size, Use::exempt);
}

bool LastingMemory::note_write(Address address, std::uint64_t size, Use use) {
  std::vector<Use>& uses = uses_[address.object];
  uses.resize(std::max<std::size_t>(uses.size(), address.offset + size));
  const auto begin = uses.begin() + address.offset;
  const auto end = begin + static_cast<std::ptrdiff_t>(size);
  if (std::all_of(begin, end, [&](Use known) { return known >= use; })) return false;
  const bool has_exempt_part = use == Use::exempt || std::find(begin, end, Use::exempt) != end;
  std::for_each(begin, end, [&](Use& known) { known = std::max(known, use); });
  address.window = 0;
  if (!has_exempt_part) words.push_back({address, static_cast<std::uint32_t>(size), use});
  // A write that covers the deck and more, as a struct's assignment does, is taken a byte at a time.
  for (std::uint32_t at = 0; has_exempt_part && use != Use::exempt && at < size; ++at) {
    if (begin[at] != Use::exempt) words.push_back({address + at, 1, use});
  }
  return true;
}

}  // namespace shuffleproof::c
