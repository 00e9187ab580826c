#include "languages/c/interpreter/explore/snapshot.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace shuffleproof::c {
namespace {

bool is_opaque_for(Cell cell, Unknown reason) {
  return cell.kind == Kind::opaque && Opaque::of(cell.ref).reason == reason;
}

// What is left of a cell. A dead value may have been unset, and so stays dead.
Cell reduced(Cell cell, Keep keep, std::uint32_t guess) {
  const Unknown reason = keep == Keep::nothing ? Unknown::dead : Unknown::carried;
  const bool stays = is_opaque_for(cell, Unknown::dead) || is_opaque_for(cell, reason) ||
                     (keep == Keep::what_is_unset && cell.kind == Kind::unset);
  return stays ? cell : Cell{.kind = Kind::opaque, .ref = Opaque{reason, guess}.ref()};
}

// Whether the second cell carries on the run that the first is in.
bool continues(Cell before, Cell cell) {
  if (before.kind != cell.kind) return false;
  switch (cell.kind) {
    case Kind::unset:
    case Kind::number:
      return true;
    case Kind::opaque:
      return essence_of(before.ref) == essence_of(cell.ref);

    default:
      return before.ref == cell.ref && before.part + 1 == cell.part;
  }
}

// Behind the bytes of one card that lie in order from `begin`.
std::uint32_t end_of_card(std::span<const Cell> cells, std::uint32_t begin) {
  constexpr auto without_stamp = std::bit_cast<std::uint64_t>(Cell{Kind{UINT8_MAX}, 0, UINT16_MAX, UINT16_MAX});
  constexpr auto next_part = std::bit_cast<std::uint64_t>(Cell{.part = 1});
  std::uint64_t expected = std::bit_cast<std::uint64_t>(cells[begin]) & without_stamp;
  std::uint32_t end = begin;
  for (; end < cells.size() && (std::bit_cast<std::uint64_t>(cells[end]) & without_stamp) == expected; ++end)
    expected += next_part;
  return end;
}

bool is_node(const State& state, ObjectId id) {
  return id < first_global && state.objects[id].object && state.objects[id].object->site->is_node;
}

void settle_terms(Memory& memory, Address address, std::uint32_t size) {
  for (Cell& cell : memory.write(address, size)) {
    if (cell.kind != Kind::term || !memory.context.unit.terms[cell.ref].has_draw) continue;
    cell = {Kind::number, static_cast<std::uint8_t>(memory.settle(cell.ref) >> (8 * cell.part))};
  }
}

}  // namespace

std::uint32_t essence_of(std::uint32_t opaque_ref) {
  const Opaque opaque = Opaque::of(opaque_ref);
  return !opaque.is_guess() ? opaque_ref
                            : Opaque{opaque.reason == Unknown::dead ? Unknown::dead : Unknown::carried}.ref();
}

void Snapshot::take(Memory& memory, Value deck) {
  write_state(memory, deck);
  if (runs_of_cards_ <= cards_.size()) return;
  if (!std::exchange(lists_copies_, true)) write_state(memory, deck);
  if (drop_older_copies(memory)) write_state(memory, deck);
}

void Snapshot::write_state(Memory& memory, Value deck) {
  State& state = memory.state;
  key_size_ = 0;
  reached_.clear();
  cards_.clear();
  runs_of_cards_ = 0;
  copies_.clear();
  left_out_.clear();
  number_of_object_.assign(state.objects.size(), 0);
  number_of_card_.assign(memory.context.cards.count, 0);

  std::size_t written = 0;
  const auto write_reached = [&] {
    while (written < reached_.size()) write_object(memory, reached_[written++]);
  };
  is_in_deck_ = true;
  write_value(memory, deck);
  write_reached();
  is_in_deck_ = false;
  put(state.frames.size());
  for (const Frame& frame : state.frames) {
    put(frame.function->id);
    put(frame.next);
    for (const Operand live : frame.body->live_after(frame.next))
      write_value(memory, state.registers[frame.first_register + live]);
  }
  if (state.draw && state.draw->origin == Draw::Origin::postponed) {
    // The instruction that needs the draw is still to be run.
    const Frame& frame = state.frames.back();
    for (const Operand read : frame.instruction().operands()) {
      if (read >= 0) write_value(memory, state.registers[frame.first_register + read]);
    }
  }
  put(state.observed);
  for (ObjectId index = 0; index < state.globals.size(); ++index) {
    if (state.globals[index]) written_globals_.insert(first_global + index);
  }
  put(written_globals_.size());
  for (const ObjectId id : written_globals_) reached_.push_back({id});
  write_reached();

  for (Value& generator : state.hidden_generators) write_value(memory, generator);
  put(state.seeds_drawn_from);
  for (const bool is_unborn : state.unborn) put(is_unborn);
  if (state.draw) {
    put(state.draw->low);
    put(state.draw->high);
    put(state.draw->fraction_bits);
    put(state.draw->origin);
  }
  memory.context.steps += key_size_ / 16;
}

void Snapshot::write_value(Memory& memory, Value& value) {
  if (value.kind == Kind::term && memory.context.unit.terms[value.ref].has_draw)
    value = Value::number(memory.settle(value.ref));
  put(value.kind);
  switch (value.kind) {
    case Kind::unset:
      return;
    case Kind::pointer:
      return write_reference(memory, Address::of(value));
    case Kind::bundle:
      return write_reference(memory, {.object = value.ref, .generation = memory.state.objects[value.ref].generation});
    case Kind::term:
      return write_term(memory, value.ref);
    case Kind::card:
      put(number_of_card(value.ref));
      put(value.size);
      break;
    case Kind::opaque:
      put(essence_of(value.ref));
      break;
    case Kind::generator:
      put(value.ref);
      break;
    default:
      break;
  }
  put(value.bits);
}

void Snapshot::write_reference(Memory& memory, Address address) {
  const bool is_numbered = memory.object_at(address) != nullptr;
  if (is_numbered && number_of_object_[address.object] == 0) {
    reached_.push_back({.object = address.object, .generation = address.generation});
    number_of_object_[address.object] = reached_.size();
  }
  put(is_numbered);
  put(is_numbered ? number_of_object_[address.object] : address.object);
  put(address.offset);
  put(address.window);
  if (!is_numbered) put(address.generation);
}

inline Slot Snapshot::number_of_card(std::uint32_t card) {
  if (number_of_card_[card] == 0) {
    cards_.push_back(card);
    number_of_card_[card] = cards_.size();
  }
  return number_of_card_[card];
}

void Snapshot::write_term(Memory& memory, TermId term) {
  put(memory.context.unit.terms.renamed(term, [&](std::uint32_t card) { return number_of_card(card); }));
}

// Whether a variable matters depends on where its own function stands. For other objects it is the shuffle and the
// user's innermost function that count.
std::uint32_t Snapshot::first_guess(Memory& memory, const Site& site, const Object* object) {
  const std::vector<Frame>& frames = memory.state.frames;
  const bool is_variable = object != nullptr && object->storage == Storage::stack && object->frame < frames.size();
  const Occasion occasion{&site, &(is_variable ? frames[object->frame] : *memory.users_frame()).instruction(),
                          is_variable ? nullptr : &frames[0].instruction(), site.boundaries.size() + 1};
  std::vector<Keep>& all = memory.context.guesses->keep;
  const auto [entry, is_new] = memory.context.guesses->of_first_field.try_emplace(occasion, all.size());
  const bool is_in_register = object != nullptr && object->storage == Storage::bundle;
  if (is_new) all.resize(all.size() + occasion.fields, is_in_register ? Keep::everything : Keep::nothing);
  return entry->second;
}

void Snapshot::write_object(Memory& memory, Address object) {
  const Object* held = memory.object_at(object);
  const Site& site = memory.site_of(object);
  const auto size = static_cast<std::uint32_t>(memory.cells_of(object).size());
  put(held ? held->storage : Storage::global);
  put(!held ? object.object : held->storage == Storage::stack ? held->frame : 0);
  put(size);
  std::uint32_t guess = first_guess(memory, site, held);
  for (std::uint32_t begin = 0, field = 0; begin < size; ++field, ++guess) {
    const std::uint32_t end = field < site.boundaries.size() ? std::min(site.boundaries[field], size) : size;
    const Stretch stretch{object + begin, end - begin, guess};
    Keep& keep = memory.context.guesses->keep[guess];
    // The deck is shown after each draw, even on a path that never reads it again. But a list may be linked anew.
    const auto leads_to_card = [&](Cell cell) {
      return cell.holds_card() || (cell.kind == Kind::pointer && !is_node(memory.state, cell.ref));
    };
    if (is_in_deck_ && keep < Keep::newest_copies &&
        std::ranges::any_of(memory.cells_of(object).subspan(begin, stretch.size), leads_to_card)) {
      keep = Keep::newest_copies;
      memory.context.has_outgrown_guess = true;
    }
    put(keep == Keep::nothing ? stretch.size : 0);
    if (keep < Keep::newest_copies) left_out_.push_back(stretch);
    if (keep != Keep::nothing) write_cells(memory, stretch, memory.cells_of(object).subspan(begin, stretch.size), keep);
    begin = end;
  }
}

void Snapshot::write_cells(Memory& memory, Stretch stretch, std::span<const Cell> cells, Keep keep) {
  std::vector<Cell> remains;
  if (keep == Keep::what_is_unset) {
    for (const Cell cell : cells) remains.push_back(reduced(cell, keep, stretch.guess));
    cells = remains;
  }
  memory.context.steps += cells.size() / 16;
  const std::size_t start = key_size_;
  const std::size_t earlier_copies = copies_.size();
  for (std::uint32_t begin = 0, end = 0; begin < cells.size(); begin = end) {
    const Cell first = cells[begin];
    if (first.holds_card()) {
      end = write_cards(stretch, cells, begin, keep);
    } else if (first.kind == Kind::term && memory.context.unit.terms[first.ref].has_draw) {
      settle_terms(memory, stretch.address, stretch.size);
      key_size_ = start;
      copies_.resize(earlier_copies);
      return write_cells(memory, stretch, memory.read(stretch.address, stretch.size), keep);
    } else {
      for (end = begin + 1; end < cells.size() && continues(cells[end - 1], cells[end]);) ++end;
      write_run(memory, cells.subspan(begin, end - begin));
    }
  }
  put(Kind::bundle);  // which no cell has, and so marks the end
}

// Returns where the cards end. Most of the time of a large deck goes here, so it keeps its cursors in local variables.
std::uint32_t Snapshot::write_cards(Stretch stretch, std::span<const Cell> cells, std::uint32_t begin, Keep keep) {
  key_.resize(std::max(key_.size(), key_size_ + (cells.size() - begin) * sizeof(std::uint64_t)));
  char* const first_byte = &key_[key_size_];
  char* byte = first_byte;
  const bool lists_copies = lists_copies_;
  for (std::uint32_t end = 0; begin < cells.size() && cells[begin].holds_card(); begin = end) {
    const Cell first = cells[begin];
    end = end_of_card(cells, begin);
    const std::uint64_t run = static_cast<std::uint64_t>(first.kind) |
                              std::uint64_t{static_cast<std::uint16_t>(end - begin)} << 16 |
                              std::uint64_t{first.part} << 32 | std::uint64_t{number_of_card(first.card())} << 48;
    std::memcpy(byte, &run, sizeof run);
    byte += sizeof run;
    if (lists_copies)
      copies_.push_back({{stretch.address + begin, end - begin, stretch.guess}, first, keep == Keep::newest_copies});
  }
  key_size_ += byte - first_byte;
  runs_of_cards_ += (byte - first_byte) / sizeof(std::uint64_t);
  return begin;
}

void Snapshot::write_run(Memory& memory, std::span<const Cell> run) {
  const Cell first = run[0];
  put(first.kind);
  put(static_cast<std::uint32_t>(run.size()));
  switch (first.kind) {
    case Kind::unset:
      return;
    case Kind::pointer:
      if (run.size() != pointer_size) memory.give_up("part of a pointer is kept across a draw, which is not modelled");
      return write_reference(memory, Address::of(memory.gather(run)));
    case Kind::term:
      put(first.part);
      return write_term(memory, first.ref);
    case Kind::opaque:
      put(essence_of(first.ref));
      return;
    case Kind::generator:
      put(first.part);
      put(first.ref);
      break;
    default:
      break;
  }
  for (const Cell cell : run) put(cell.byte);
}

bool Snapshot::drop_older_copies(Memory& memory) {
  if (copies_.size() <= cards_.size()) return false;
  std::ranges::sort(copies_, {}, [](const Copy& copy) { return copy.first.card(); });
  const auto age = [&](const Copy& copy) {
    return copy.may_go ? static_cast<std::uint16_t>(memory.state.stamp - copy.first.stamp()) : -1;
  };
  bool has_dropped = false;
  for (auto begin = copies_.begin(), end = begin; begin != copies_.end(); begin = end) {
    end =
        std::find_if(begin, copies_.end(), [&](const Copy& copy) { return copy.first.card() != begin->first.card(); });
    for (const Copy& copy : std::span(begin, end)) {
      const auto replaces_it = [&](const Copy& other) {
        const bool holds_it = other.first.part <= copy.first.part &&
                              other.first.part + other.stretch.size >= copy.first.part + copy.stretch.size;
        return age(other) < age(copy) && (holds_it || copy.first.part >= memory.context.cards.index_offset);
      };
      if (!copy.may_go || std::none_of(begin, end, replaces_it)) continue;
      const Cell stale{.kind = Kind::opaque, .ref = Opaque{Unknown::stale, copy.stretch.guess}.ref()};
      std::ranges::fill(memory.write(copy.stretch.address, copy.stretch.size), stale);
      has_dropped = true;
    }
  }
  return has_dropped;
}

void Snapshot::forget_the_rest(Memory& memory) {
  for (const Stretch& stretch : left_out_) {
    const Keep keep = memory.context.guesses->keep[stretch.guess];
    const auto is_forgotten = [&](Cell cell) {
      return std::bit_cast<std::uint64_t>(reduced(cell, keep, stretch.guess)) == std::bit_cast<std::uint64_t>(cell);
    };
    if (std::ranges::all_of(memory.read(stretch.address, stretch.size), is_forgotten)) continue;
    for (Cell& cell : memory.write(stretch.address, stretch.size)) cell = reduced(cell, keep, stretch.guess);
  }
  State& state = memory.state;
  for (ObjectId id = 0; id < number_of_object_.size(); ++id) {
    const Object* object = state.objects[id].object.get();
    if (object != nullptr && object->storage == Storage::bundle && number_of_object_[id] == 0) memory.release(id);
  }
}

}  // namespace shuffleproof::c
