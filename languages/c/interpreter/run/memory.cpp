// Objects, and the bytes in them.
#include "languages/c/interpreter/run/memory.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "languages/c/interpreter/run/observer.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

// Copying this many cells takes about as long as one instruction.
constexpr std::uint64_t cells_per_step = 16;

const Site bundle_site{"a value"};

// Any part of an unknown value is as unknown as the whole, but a part of a postponed value is another value.
bool is_in_its_place(Cell cell, std::uint32_t part, std::size_t size) {
  const Opaque opaque = Opaque::of(cell.ref);
  return opaque.reason != Unknown::postponed ||
         (cell.part == part && opaque.source % Opaque::postponed_sizes + 1 == size);
}

}  // namespace

Address Memory::allocate(std::uint64_t size, Storage storage, const Site& site) {
  if (size > limits::c_object_bytes) {
    give_up(fmt::format("{} would take {} bytes, and the limit is {}", site.name, size, limits::c_object_bytes));
  }
  if (state.free_ids.empty()) {
    state.free_ids.push_back(state.objects.size());
    state.objects.emplace_back();
  }
  const ObjectId id = state.free_ids.back();
  state.free_ids.pop_back();
  const auto frame = static_cast<std::uint32_t>(state.frames.size() - 1);
  state.objects[id].object = std::make_shared<Object>(Object{std::vector<Cell>(size), &site, storage, frame});
  context.steps += size / cells_per_step + 2;
  return {.object = id, .generation = state.objects[id].generation};
}

Address Memory::allocate_on_heap(std::uint64_t size) {
  const Frame* frame = users_frame();
  Site& site = context.unit.heap_sites[frame ? &frame->instruction() : nullptr];
  if (site.name.empty()) site.name = fmt::format("the memory allocated on line {}", place().line);
  return allocate(size, Storage::heap, site);
}

Address Memory::allocate_named(std::uint64_t size, const std::string& name, std::uint32_t stride) {
  Site& site = context.unit.named_sites[fmt::format("{} {}", name, stride)];
  if (site.name.empty()) site = {fmt::format("'{}'", name), stride};
  return allocate(size, Storage::heap, site);
}

Address Memory::allocate_made_up(std::uint64_t size, const std::string& name) {
  Site& site = context.unit.named_sites[name];
  if (site.name.empty()) site = {.name = fmt::format("'{}'", name), .made_up_for = context.unit.number_of(name)};
  return allocate(size, Storage::heap, site);
}

Site* Memory::heap_site_of(Address address) {
  const Site* wanted = &site_of(address);
  for (auto& [instruction, site] : context.unit.heap_sites) {
    if (&site == wanted) return &site;
  }
  for (auto& [name, site] : context.unit.named_sites) {
    if (&site == wanted) return &site;
  }
  return nullptr;
}

void Memory::release(ObjectId id) {
  ObjectSlot& slot = state.objects[id];
  slot.object.reset();
  // An id whose generations have run out is not used again, so that no old pointer can come back to life.
  if (++slot.generation != std::numeric_limits<std::uint16_t>::max()) state.free_ids.push_back(id);
}

const Object* Memory::object_at(Address address) const {
  if (address.object >= first_global) return nullptr;
  const ObjectSlot& slot = state.objects[address.object];
  return slot.generation == address.generation ? slot.object.get() : nullptr;
}

const Site& Memory::site_of(Address address) {
  if (address.object >= first_global) return context.unit.program.global(address.object).site;
  const Object* object = object_at(address);
  return object != nullptr ? *object->site : bundle_site;
}

std::span<const Cell> Memory::cells_of(Address address) {
  if (const Object* object = object_at(address)) return object->cells;
  if (address.object < first_global) return {};
  const std::size_t index = address.object - first_global;
  if (index < state.globals.size() && state.globals[index]) return state.globals[index]->cells;
  return context.unit.program.global(address.object).initial;
}

std::int64_t Memory::room_at(Address address) {
  const Window& window = context.unit.windows[address.window];
  const std::int64_t size = std::ssize(cells_of(address));
  if (address.offset < std::max(window.begin, 0)) return 0;
  return std::max<std::int64_t>(
      0, (address.window == 0 ? size : std::min<std::int64_t>(size, window.end)) - address.offset);
}

Address Memory::confined(Address address, std::uint64_t size) {
  // A struct that is itself out of bounds must not gain a window of its own.
  if (address.window != 0 && room_at(address) < static_cast<std::int64_t>(size)) return address;
  Unit& unit = context.unit;
  const Window window{address.offset, (address + static_cast<std::int64_t>(size)).offset};
  if (!unit.window_ids.contains(window)) {
    if (unit.windows.size() > std::numeric_limits<std::uint16_t>::max()) give_up("too many structs hold arrays");
    unit.window_ids[window] = static_cast<std::uint16_t>(unit.windows.size());
    unit.windows.push_back(window);
  }
  address.window = unit.window_ids[window];
  return address;
}

void Memory::refuse_access(Address address, std::uint64_t size, std::string_view verb) {
  const Object* object = object_at(address);
  if (object == nullptr && address.object < first_global) {
    fail(FaultKind::out_of_bounds,
         fmt::format("this {} memory that has been freed, or a variable of a function that has returned", verb));
  }
  if (const Global* global = object == nullptr ? &context.unit.program.global(address.object) : nullptr) {
    if (global->presence == Presence::elsewhere)
      give_up(fmt::format("{} is not defined in this file", global->site.name));
    if (global->presence == Presence::too_large)
      give_up(fmt::format("{} is larger than {} bytes", global->site.name, limits::c_object_bytes));
  }
  const Site& site = site_of(address);
  if (site.is_engine) give_up("this uses the inner state of a generator");
  Window window{0, static_cast<std::int32_t>(cells_of(address).size())};
  const Window& inner = context.unit.windows[address.window];
  const bool is_inner = address.window != 0 && inner.begin >= 0 && inner.end <= window.end;
  if (is_inner) window = inner;
  if (!is_inner && site.made_up_for != 0) miss({Unknown::given, site.made_up_for});
  const std::int64_t stride = site.stride != 0 && !is_inner ? site.stride : static_cast<std::int64_t>(size);
  const std::int64_t offset = address.offset - window.begin;
  const std::int64_t length = window.end - window.begin;
  const std::string name = is_inner ? "an array in " + site.name : site.name;
  if (length % stride != 0 || length == 0 || (offset >= 0 && offset < length)) {
    fail(FaultKind::out_of_bounds,
         fmt::format("this {} {} bytes at offset {} of {}, which has {}", verb, size, offset, name, length),
         "keep within its bounds");
  }
  const std::int64_t index = offset / stride - (offset % stride < 0);
  fail(FaultKind::out_of_bounds,
       fmt::format("this {} element {} of {}, which runs from 0 to {}", verb, index, name, length / stride - 1),
       "keep the index in range");
}

std::span<const Cell> Memory::read(Address address, std::uint64_t size) {
  const std::span<const Cell> cells = cells_of(address);
  const bool is_plain =
      address.window == 0 && address.offset >= 0 && size <= cells.size() && address.offset + size <= cells.size();
  if (size == 0) return {};
  if (!is_plain && static_cast<std::uint64_t>(room_at(address)) < size) refuse_access(address, size, "reads");
  if (is_in_unordered && is_running) note_access(address, size, false);
  if (is_observed) context.observer->note_access(*this, address, size, false);
  return cells.subspan(address.offset, size);
}

std::span<Cell> Memory::write(Address address, std::uint64_t size) {
  if (size == 0) return {};
  if (static_cast<std::uint64_t>(room_at(address)) < size) refuse_access(address, size, "writes");
  if (is_observed) context.observer->note_access(*this, address, size, true);
  const std::size_t index = address.object - first_global;
  if (address.object >= first_global && index >= state.globals.size()) state.globals.resize(index + 1);
  std::shared_ptr<Object>& object =
      address.object < first_global ? state.objects[address.object].object : state.globals[index];
  if (is_running && address.object >= first_global && context.unit.program.global(address.object).is_constant) {
    fail(FaultKind::other, "this writes to a constant, such as a string literal", "copy it into an array first");
  }
  if (is_in_unordered && is_running) note_access(address, size, true);
  if (LastingMemory* lasting = context.lasting; lasting != nullptr && is_running && lasting->lasts(address)) {
    using enum LastingMemory::Use;
    if (lasting->note_write(address, size, writes_constant() ? constant : written) && context.is_in_call)
      context.has_outgrown_guess = true;
  }
  if (!object) {
    const Global& global = context.unit.program.global(address.object);
    object = std::make_shared<Object>(Object{global.initial, &global.site, Storage::global});
  } else if (object.use_count() == 1) {
    return std::span(object->cells).subspan(address.offset, size);
  } else {
    object = std::make_shared<Object>(*object);
  }
  context.steps += object->cells.size() / cells_per_step + 2;
  return std::span(object->cells).subspan(address.offset, size);
}

Value Memory::gather(std::span<const Cell> cells) {
  const Cell first = cells.front();
  const bool is_card = first.kind == Kind::card;
  Value value{is_card ? first.part : 0U, is_card ? first.card() : first.ref, first.kind,
              static_cast<std::uint8_t>(cells.size())};
  bool is_whole = cells.size() <= sizeof value.bits;
  for (std::uint32_t part = 0; part < cells.size(); ++part) {
    const Cell cell = cells[part];
    is_whole = is_whole && cell.kind == first.kind;
    switch (cell.kind) {
      case Kind::text_card:
        throw CardsSeen();
      case Kind::card:
        is_whole = is_whole && cell.card() == first.card() && cell.part == first.part + part;
        continue;
      case Kind::opaque:
        if (Opaque::of(cell.ref).reason == Unknown::dead) miss(Opaque::of(cell.ref));
        is_whole = is_whole && cell.ref == first.ref && is_in_its_place(cell, part, cells.size());
        break;
      case Kind::unset:
      case Kind::number:
        break;
      default:
        is_whole = is_whole && cell.ref == first.ref && cell.part == part;
    }
    if (is_whole) value.bits |= std::uint64_t{cell.byte} << (8 * part);
  }
  if (first.kind == Kind::pointer) is_whole = is_whole && cells.size() == pointer_size;
  if (first.kind == Kind::term)
    is_whole = is_whole && (context.unit.terms[first.ref].operation.width + 7U) / 8 == cells.size();
  if (is_whole) return value;

  std::vector<Cell> copied(cells.begin(), cells.end());
  const Address bundle = allocate(0, Storage::bundle, bundle_site);
  state.objects[bundle.object].object->cells = std::move(copied);
  return {0, bundle.object, Kind::bundle};
}

// A card that is stored over itself keeps its age.
void Memory::put(Cell& cell, Cell replacement) {
  if (cell.holds_card()) {
    if (replacement.kind == cell.kind && replacement.card() == cell.card() && replacement.part == cell.part) return;
    if (cell.part == 0 || replacement.kind != cell.kind) context.overwritten_at[cell.card()] = place();
  }
  if (replacement.holds_card()) replacement.ref = replacement.card() | std::uint32_t{state.stamp} << Cell::stamp_shift;
  cell = replacement;
}

void Memory::store(Address address, Value value, std::uint32_t size) {
  if (value.kind == Kind::bundle) {
    const std::vector<Cell>& cells = state.objects[value.ref].object->cells;
    if (cells.size() != size) give_up("a value is used with another type than it was given");
    return store_cells(address, cells);
  }
  const std::span<Cell> cells = write(address, size);
  if (value.kind != Kind::card) {
    if (cells[0].holds_card()) context.overwritten_at[cells[0].card()] = place();
    return spread(value, cells.data(), size);
  }
  if (value.size < size) throw CardsSeen();
  ++state.stamp;
  for (std::uint32_t part = 0; part < size; ++part) {
    put(cells[part], {Kind::card, 0, static_cast<std::uint16_t>(value.bits + part), value.ref});
  }
}

void Memory::store_cells(Address to, std::span<const Cell> cells) {
  const std::span<Cell> target = write(to, cells.size());
  ++state.stamp;
  for (std::size_t index = 0; index < cells.size(); ++index) put(target[index], cells[index]);
  context.steps += cells.size() / cells_per_step * 4;
}

void Memory::copy(Address to, Address from, std::uint64_t size) {
  if (size > generator_size && (site_of(to).is_engine || site_of(from).is_engine)) size = generator_size;
  const std::span<const Cell> source = read(from, size);
  // The bytes of a std::string may point into themselves, so what a plain copy does to it depends on its length.
  if (std::ranges::any_of(source, [](Cell cell) { return cell.kind == Kind::text_card; })) throw CardsSeen();
  if (!to.in_object_of(from)) return store_cells(to, source);
  store_cells(to, std::vector(source.begin(), source.end()));
}

void Memory::fill(Address address, std::uint64_t size, Cell cell) {
  for (Cell& each : write(address, size)) put(each, cell);
  context.steps += size / cells_per_step * 4;
}

std::optional<Address> Memory::load_pointer(Address from) {
  const Value value = load(from, pointer_size);
  return value.is_null() ? std::nullopt : std::optional(address(value));
}

const Frame* Memory::users_frame() const {
  const auto found = std::find_if(state.frames.rbegin(), state.frames.rend(),
                                  [](const Frame& frame) { return frame.function->is_users; });
  return found == state.frames.rend() ? nullptr : &*found;
}

Place Memory::place() const {
  const Frame* frame = users_frame();
  return frame ? frame->instruction().place : Place{};
}

void Memory::fail(FaultKind kind, const std::string& cause, const std::string& remedy) const {
  const Frame* frame = users_frame();
  const bool is_in_header = frame && !frame->function->header.empty();
  throw Faulted{
      {kind, place(), is_in_header ? fmt::format("in {}, {}", frame->function->header, cause) : cause, remedy}};
}

Problem Memory::problem(const std::string& cause, const std::string& remedy) const {
  const Frame* frame = users_frame();
  const bool is_in_header = frame && !frame->function->header.empty();
  return {is_in_header ? frame->function->header : context.unit.source.name, place(), cause, remedy};
}

void Memory::give_up(const std::string& cause, const std::string& remedy) const {
  throw Undecided(problem(cause, remedy));
}

std::uint32_t Unit::number_of(const std::string& name) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
  return std::ranges::find(names, name) - names.begin();
}

}  // namespace shuffleproof::c
