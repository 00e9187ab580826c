#include "languages/pseudocode/states.hpp"

#include <algorithm>
#include <utility>

namespace shuffleproof::language {
namespace {

// A value is one byte with its kind and the low bits of its payload, and seven more bits in each further byte.
constexpr int kind_bits = 3;
constexpr int first_payload_bits = 4;
constexpr unsigned more_follows = 0x80;
constexpr std::size_t longest_value = 10;  // in bytes

// Returns the end of what it wrote.
inline char* put(char* bytes, Value value) {
  auto rest = static_cast<std::uint64_t>(value.payload);
  auto byte = static_cast<unsigned>(value.kind) | static_cast<unsigned>(rest % (1 << first_payload_bits)) << kind_bits;
  for (rest >>= first_payload_bits; rest != 0; rest >>= 7) {
    *bytes++ = static_cast<char>(byte | more_follows);
    byte = rest % more_follows;
  }
  *bytes++ = static_cast<char>(byte);
  return bytes;
}

Value take(std::string_view& bytes) {
  const auto next_byte = [&] {
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    return byte;
  };
  unsigned byte = next_byte();
  const auto kind = static_cast<Kind>(byte % (1 << kind_bits));
  std::uint64_t payload = byte % more_follows >> kind_bits;
  for (int shift = first_payload_bits; (byte & more_follows) != 0; shift += 7) {
    byte = next_byte();
    payload |= std::uint64_t{byte % more_follows} << shift;
  }
  return {kind, static_cast<std::int64_t>(payload)};
}

}  // namespace

States::States(const Liveness& liveness, Memory& memory, CardValues& values, PassedCells& passed)
    : liveness_(liveness),
      memory_(memory),
      values_(values),
      passed_(passed),
      keeps_(liveness.arrays(0).size()),
      loaded_variables_(memory.variables().size()),
      bytes_((2 + memory.variables().size() + memory.cards()) * longest_value),
      layout_bytes_(memory.cells().size() * longest_value),
      seen_in_capture_(memory.cards()) {}

void States::load_start() {
  const std::span<Value> cells = memory_.cells_to_fill();
  std::ranges::fill(cells, Value::of(0));
  for (std::size_t slot = 0; slot < memory_.cards(); ++slot)
    cells[slot] =
        values_.counts_from_zero() ? Value{Kind::unnumbered} : Value{Kind::card, static_cast<std::int64_t>(slot)};
  std::ranges::fill(loaded_variables_, Value{});
  loaded_layout_.reset();
  values_.load_start();
}

Address States::load(std::string_view bytes) {
  loaded_at_ = static_cast<Address>(take(bytes).payload);
  const auto layout = static_cast<std::uint32_t>(take(bytes).payload);
  const std::span<const Need> needs = liveness_.registers(loaded_at_);
  for (std::size_t k = 0; k < needs.size(); ++k)
    loaded_variables_[k] = needs[k] == Need::nothing ? Value{} : take(bytes);
  for (Slot& each : values_.classes_to_fill(loaded_at_)) each = static_cast<Slot>(take(bytes).payload);
  if (layout != loaded_layout_) {
    std::string_view cells = layouts_[layout];
    std::int64_t slots = 0;
    for (Value& cell : memory_.cells_to_fill()) {
      cell = take(cells);
      if (cell.kind == Kind::card) cell.payload = cell.payload == 0 ? slots++ : cell.payload - 1;
    }
    loaded_layout_ = layout;
  }
  return loaded_at_;
}

void States::adopt_memory(Address at) {
  loaded_at_ = at;
  loaded_layout_.reset();
  std::ranges::copy(memory_.variables(), loaded_variables_.begin());
  values_.classes_to_fill(at);
}

void States::restore() {
  memory_.undo();
  std::ranges::copy(loaded_variables_, memory_.variables().begin());
}

std::optional<Value> States::needed_drawn_number(Address at) const {
  const std::span<const Need> needs = liveness_.registers(at);
  for (std::size_t k = 0; k < needs.size(); ++k) {
    if (needs[k] == Need::value && memory_.variables()[k].kind == Kind::drawn) return memory_.variables()[k];
  }
  return std::nullopt;
}

States::Capture States::capture(Address at, Outcomes& outcomes) {
  move_.clear();
  const bool same_layout = only_exchanged_cards(at);
  char* end = put(bytes_.data(), Value::of(at));
  end = put(end, Value::of(same_layout ? *loaded_layout_ : rename_all(at, outcomes)));
  const std::span<const Need> needs = liveness_.registers(at);
  for (std::size_t k = 0; k < needs.size(); ++k) {
    if (needs[k] != Need::nothing) end = put(end, renamed(memory_.variables()[k], needs[k]));
  }
  if (!same_layout && slots_given_ < memory_.cards()) rename_absent_cards(at);
  const bool keeps_values = values_.are_kept_at(at);
  if (keeps_values) end = put_classes(end);
  outcomes.spend(needs.size() + memory_.journal().size() + (keeps_values ? memory_.cards() : 0), 0);
  return {{bytes_.data(), end}, move_};
}

// A card that is nowhere still needs a slot. In order of class, these cards make no more states than they must.
void States::rename_absent_cards(Address at) {
  std::vector<Slot> absent;
  for (std::size_t slot = 0; slot < memory_.cards(); ++slot) {
    if (new_slot_[slot] == no_slot) absent.push_back(slot);
  }
  if (values_.are_kept_at(at)) std::ranges::stable_sort(absent, {}, [&](Slot slot) { return values_.class_in(slot); });
  for (const Slot slot : absent) renamed({Kind::card, slot}, Need::value);
}

// The class of the card in each slot, after the move.
char* States::put_classes(char* end) const {
  auto shift = move_.begin();
  for (std::size_t slot = 0; slot < memory_.cards(); ++slot) {
    const bool is_moved = shift != move_.end() && shift->to == slot;
    end = put(end, Value::of(values_.class_in(is_moved ? (shift++)->from : slot)));
  }
  return end;
}

// The common case, in time that does not grow with n: the cards have changed places among themselves, so the arrays
// look the same after renaming, and the journal gives the move.
bool States::only_exchanged_cards(Address at) {
  if (!loaded_layout_ || !has_each_card_once_[*loaded_layout_] || passed_.is_guessing()) return false;
  if (!std::ranges::equal(liveness_.arrays(at), liveness_.arrays(loaded_at_))) return false;
  const std::span<const Need> needs = liveness_.registers(at);
  for (std::size_t k = 0; k < needs.size(); ++k) {
    if (needs[k] == Need::value && memory_.variables()[k].kind == Kind::card) return false;
  }
  ++captures_;
  for (const Memory::Change& change : memory_.journal()) {
    if (change.before.kind == Kind::card) seen_in_capture_[change.before.payload] = captures_;
  }
  for (const Memory::Change& change : memory_.journal()) {
    const Value now = memory_.cells()[change.cell];
    if (now.kind == Kind::card && change.before.kind == Kind::card) {
      // Each card that was taken out must be put back just once.
      if (std::exchange(seen_in_capture_[now.payload], 0) != captures_) return false;
      if (now != change.before)
        move_.push_back({static_cast<Slot>(change.before.payload), static_cast<Slot>(now.payload)});
    } else if (now != change.before) {
      return false;
    }
  }
  if (!std::ranges::is_sorted(move_)) std::ranges::sort(move_);
  return true;
}

inline States::Priority States::priority_of(Keeps keeps, std::size_t cell) const {
  return (keeps == Keeps::before_newest ? Priority{1} << 63 : 0) | memory_.written_at(cell);
}

// A copy that this run has not written has the least priority, unless its array is preferred.
void States::find_best_copies(std::span<const Need> needs, std::span<const Value> cells) {
  const std::size_t cards = memory_.cards();
  best_priority_.assign(cards, 0);
  const auto offer = [&](std::size_t array, std::size_t cell) {
    if (needs[array] != Need::value || cells[cell].kind != Kind::card) return;
    Priority& best = best_priority_[cells[cell].payload];
    best = std::max(best, priority_of(keeps_[array], cell));
  };
  for (const Memory::Change& change : memory_.journal())
    offer(static_cast<std::uint32_t>(change.cell) / static_cast<std::uint32_t>(cards), change.cell);
  for (std::size_t array = 0; array < needs.size(); ++array) {
    for (std::size_t k = 0; keeps_[array] == Keeps::before_newest && k < cards; ++k) offer(array, array * cards + k);
  }
}

// Returns the number of the layout. A layout leaves out the slot of a card that appears for the first time.
std::uint32_t States::rename_all(Address at, Outcomes& outcomes) {
  const std::size_t cards = memory_.cards();
  const std::span<const Need> needs = liveness_.arrays(at);
  const std::span<const Value> cells = passed_.cells_at(at);
  find_best_copies(needs, cells);

  move_.resize(cards);
  new_slot_.assign(cards, no_slot);
  // In local variables, since any write of a byte might change a member, for all that the compiler knows.
  char* end = layout_bytes_.data();
  Shift* shift = move_.data();
  Slot* const new_slot = new_slot_.data();
  const Priority* const best_priority = best_priority_.data();
  Slot slots = 0;
  bool has_copies = false;
  bool forgets = false;
  for (std::size_t array = 0; array < needs.size(); ++array) {
    const Keeps keeps = keeps_[array];
    if (needs[array] != Need::value) {
      end = std::fill_n(end, cards, '\0');  // as put writes the number 0
      continue;
    }
    for (std::size_t cell = array * cards; cell < (array + 1) * cards; ++cell) {
      const Value value = cells[cell];
      if (value.kind != Kind::card) {
        end = put(end, value);
      } else if (const Priority best = best_priority[value.payload];
                 best != 0 && keeps != Keeps::all && priority_of(keeps, cell) < best) {
        end = put(end, {Kind::forgotten, static_cast<std::int64_t>(array)});
        forgets = true;
      } else if (new_slot[value.payload] != no_slot) {
        end = put(end, {Kind::card, new_slot[value.payload] + 1});
        has_copies = true;
      } else {
        if (slots != value.payload) *shift++ = {slots, static_cast<Slot>(value.payload)};
        new_slot[value.payload] = slots++;
        end = put(end, {Kind::card, 0});
      }
    }
  }
  move_.resize(shift - move_.data());
  slots_given_ = slots;
  if (forgets) passed_.begin_guessing();
  const std::string_view bytes(layout_bytes_.data(), end);
  const Interner::Entry layout = layouts_.add(bytes);
  if (layout.is_new) has_each_card_once_.push_back(!has_copies && slots == cards);
  outcomes.spend(cells.size(), layout.is_new ? bytes.size() + Interner::overhead_bytes : 0);
  return layout.id;
}

inline Value States::renamed(Value value, Need need) {
  if (need == Need::kind && value.kind != Kind::unset) return Value::of(0);
  if (value.kind != Kind::card) return value;
  Slot& slot = new_slot_[value.payload];
  if (slot == no_slot) {
    slot = slots_given_++;
    if (slot != value.payload) move_.push_back({slot, static_cast<Slot>(value.payload)});
  }
  return {Kind::card, slot};
}

void States::read_left_out(Value value) {
  if (value.kind == Kind::unnumbered) values_.read_unnumbered_deck();
  if (value.kind == Kind::passed) passed_.withdraw(value);
  Keeps& keeps = keeps_[value.payload];
  keeps = keeps == Keeps::newest ? Keeps::before_newest : Keeps::all;
  throw WrongGuess();
}

}  // namespace shuffleproof::language
