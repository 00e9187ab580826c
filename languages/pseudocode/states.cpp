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
    for (Value& cell : memory_.cells_to_fill()) cell = take(cells);
    loaded_layout_ = layout;
  }
  return loaded_at_;
}

std::optional<std::string> States::take_apart(std::string_view bytes, std::vector<Value>& cells) const {
  const auto at = static_cast<Address>(take(bytes).payload);
  std::string_view layout = layouts_[static_cast<std::uint32_t>(take(bytes).payload)];
  if (values_.are_kept_at(at) || values_.counts_from_zero()) return std::nullopt;
  for (std::string_view variables = bytes; !variables.empty();) {
    if (take(variables).kind == Kind::card) return std::nullopt;
  }
  cells.resize(memory_.cells().size());
  for (Value& cell : cells) cell = take(layout);
  return std::to_string(at) + ' ' + std::string(bytes);
}

void States::restore() {
  memory_.undo();
  std::ranges::copy(loaded_variables_, memory_.variables().begin());
}

bool States::depends_on_run(Address at) const {
  const std::span<const Need> needs = liveness_.registers(at);
  for (std::size_t k = 0; k < needs.size(); ++k) {
    if (needs[k] == Need::value && memory_.variables()[k].kind == Kind::drawn) return true;
  }
  return false;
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
    if (!new_slot_[slot]) absent.push_back(slot);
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

inline States::Priority States::priority_of(std::size_t array, std::size_t cell) const {
  return {keeps_[array] == Keeps::before_newest, memory_.written_at(cell)};
}

// Returns the number of the layout.
std::uint32_t States::rename_all(Address at, Outcomes& outcomes) {
  const std::size_t cards = memory_.cards();
  const std::span<const Need> needs = liveness_.arrays(at);
  const std::span<const Value> cells = passed_.cells_at(at);
  best_priority_.assign(cards, {});
  for (std::size_t array = 0; array < needs.size(); ++array) {
    for (std::size_t cell = array * cards; needs[array] == Need::value && cell < (array + 1) * cards; ++cell) {
      if (cells[cell].kind != Kind::card) continue;
      best_priority_[cells[cell].payload] = std::max(best_priority_[cells[cell].payload], priority_of(array, cell));
    }
  }

  move_.clear();
  new_slot_.assign(cards, std::nullopt);
  slots_given_ = 0;
  char* end = layout_bytes_.data();
  std::size_t copies = 0;
  bool forgets = false;
  for (std::size_t array = 0; array < needs.size(); ++array) {
    for (std::size_t cell = array * cards; cell < (array + 1) * cards; ++cell) {
      Value value = needs[array] == Need::value ? cells[cell] : Value::of(0);
      if (value.kind == Kind::card && keeps_[array] != Keeps::all &&
          priority_of(array, cell) < best_priority_[value.payload]) {
        value = {Kind::forgotten, static_cast<std::int64_t>(array)};
        forgets = true;
      }
      copies += value.kind == Kind::card ? 1 : 0;
      end = put(end, renamed(value, needs[array]));
    }
  }
  if (forgets) passed_.begin_guessing();
  const std::string_view bytes(layout_bytes_.data(), end);
  const Interner::Entry layout = layouts_.add(bytes);
  if (layout.is_new) has_each_card_once_.push_back(copies == cards && slots_given_ == cards);
  outcomes.spend(3 * cells.size(), layout.is_new ? bytes.size() + Interner::overhead_bytes : 0);
  return layout.id;
}

inline Value States::renamed(Value value, Need need) {
  if (need == Need::kind && value.kind != Kind::unset) return Value::of(0);
  if (value.kind != Kind::card) return value;
  std::optional<Slot>& slot = new_slot_[value.payload];
  if (!slot) {
    slot = slots_given_++;
    if (*slot != value.payload) move_.push_back({*slot, static_cast<Slot>(value.payload)});
  }
  return {Kind::card, *slot};
}

void States::read_left_out(Value value) {
  if (value.kind == Kind::unnumbered) values_.read_unnumbered_deck();
  if (value.kind == Kind::passed) passed_.withdraw(value);
  Keeps& keeps = keeps_[value.payload];
  keeps = keeps == Keeps::newest ? Keeps::before_newest : Keeps::all;
  throw WrongGuess();
}

}  // namespace shuffleproof::language
