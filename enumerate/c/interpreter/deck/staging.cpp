#include "enumerate/c/interpreter/deck/staging.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "enumerate/c/interpreter/deck/measure.hpp"
#include "enumerate/c/interpreter/deck/plan.hpp"
#include "enumerate/c/interpreter/ir/declared_bounds.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

constexpr std::uint32_t roomy_length = 1024;
constexpr std::uint32_t made_up_element_size = 12;

bool exists_at_entry(const Sequence& sequence) {
  return sequence.path.root == Path::Root::parameter || sequence.path.root == Path::Root::global;
}

bool is_container(const Sequence& sequence) { return !sequence.is_contiguous(); }

// Going by names alone, as there is no caller to show their values.
std::vector<Neighbour> likely_counts(const Sequence& sequence) {
  if (const std::optional<UntypedArray> untyped = untyped_array(sequence)) return {untyped->count};
  std::vector<Neighbour> named;
  std::vector<Neighbour> unnamed;
  for (const Neighbour& neighbour : sequence.neighbours) {
    const Role role = neighbour.type->form == Form::integer ? role_of(neighbour.name) : Role::seed;
    if (role == Role::count) named.push_back(neighbour);
    if (neighbour.is_parameter() && (role <= Role::index || role == Role::first_index)) unnamed.push_back(neighbour);
  }
  if (named.size() > 1) named.resize(1);
  const bool is_sole_integer =
      unnamed.size() == 1 && role_of(unnamed[0].name) == Role::unknown && sequence.holder == Holder::pointer;
  return named.empty() && is_sole_integer ? unnamed : named;
}

std::optional<Neighbour> likely_end(const Sequence& sequence) {
  for (const Neighbour& neighbour : sequence.neighbours) {
    const std::string& name = neighbour.name;
    const bool names_end = name.ends_with("end") || name.ends_with("last") || name.find("tail") != std::string::npos;
    if (names_end && neighbour.type->form == Form::pointer && neighbour.type->element == sequence.card)
      return neighbour;
  }
  return std::nullopt;
}

void write_cards(Memory& memory, const Sequence& sequence, const std::vector<Address>& places,
                 std::uint32_t first_number) {
  const std::vector<Field> fields = sequence.fields();
  for (std::uint32_t index = 0; index < places.size(); ++index)
    invent_card(memory, places[index], fields, {first_number + index});
}

void write_zeros(Memory& memory, const Sequence& sequence, const std::vector<Address>& places) {
  const std::vector<Field> fields = sequence.fields();
  for (const Address place : places) write_zero_card(memory, place, fields);
}

class Stager {
 public:
  Stager(Memory& memory, Staged& staged, bool is_made_up, const Staging& staging)
      : memory_(memory), staged_(staged), is_made_up_(is_made_up), staging_(staging) {}

  // Whether each part of the staging made a difference.
  bool run() {
    for (std::size_t index = 0; index < staged_.setting.sequences.size(); ++index) {
      if (!is_part_of_other(index)) lay_out(index);
    }
    return staged_.has_made_up_cards == staging_.holder.has_value() &&
           has_left_empty_ == staging_.leaves_containers_empty && has_given_room_ == staging_.is_roomy;
  }

 private:
  // One pointer can be read in several ways, and only one of them can be laid out.
  bool is_part_of_other(std::size_t index) const {
    const std::vector<Sequence>& all = staged_.setting.sequences;
    if (staging_.holder == index) return false;
    if (all[index].encloses || (staging_.holder && all[index].enclosing == staging_.holder)) return true;
    const auto marks_end = [&](const Sequence& other) { return other.end && other.end->path == all[index].path; };
    const bool repeats_path = index > 0 && all[index - 1].path == all[index].path;
    return repeats_path || std::ranges::any_of(all, marks_end) ||
           (staging_.holder && all[*staging_.holder].path == all[index].path);
  }

  void set_counts(Sequence& sequence) {
    for (const Neighbour& count : likely_counts(sequence)) {
      if (value_of(memory_, count).value_or(0) != 0 && value_of(memory_, count) != made_up_length) continue;
      sequence.counts.push_back(count);
      if (const std::optional<Address> address = locate(memory_, count.path)) {
        memory_.store(*address, Value::number(made_up_length), count.type->size);
      }
    }
  }

  // 0 unless it is a parameter that is written as an array with a bound.
  std::uint32_t declared_capacity(const Sequence& sequence) const {
    if (sequence.path.root != Path::Root::parameter || sequence.path.offsets.size() > 1) return 0;
    const Variable& parameter = staged_.setting.body().variables[sequence.path.id];
    if (parameter.type->form != Form::pointer) return 0;
    // Asking costs a run of clang. A reference to a container looks like a pointer, but its cards are inside it.
    const Form pointee = parameter.type->element->form;
    if (pointee == Form::vector || pointee == Form::deque || pointee == Form::list) return 0;
    Unit& unit = memory_.context.unit;
    const auto [known, is_new] = unit.declared_bounds.try_emplace(&parameter);
    if (is_new) {
      const std::string& function = memory_.state.frames[0].function->name;
      known->second = declared_bound(unit.source, function, parameter.name).value_or(0);
    }
    const std::uint64_t cards = std::uint64_t{known->second} * parameter.type->element->size / sequence.card->size;
    return std::min<std::uint64_t>(cards, limits::cards + 1);
  }

  void lay_out(std::size_t index) {
    Sequence& sequence = staged_.setting.sequences[index];
    const bool gets_cards = staging_.holder == index;
    const std::optional<UntypedArray> untyped = is_made_up_ ? untyped_array(sequence) : std::nullopt;
    if (const std::optional<Address> size = untyped ? locate(memory_, untyped->element_size.path) : std::nullopt) {
      memory_.store(*size, Value::number(made_up_element_size), untyped->element_size.type->size);
      give_element_size(memory_.context.unit, sequence, made_up_element_size);
    }
    const Row row = row_of(memory_, sequence);
    if (sequence.card->size == 0 || count_different(row.prints) > 1) return;
    if (is_made_up_) set_counts(sequence);
    staged_.was_sized[index] = !sequence.counts.empty();
    if (!exists_at_entry(sequence) || !locate(memory_, sequence.path)) return;
    if (sequence.path.root == Path::Root::global && memory_.context.unit.program.global(sequence.path.id).is_constant)
      return;

    std::vector<Address> places = elements_of(memory_, sequence);
    // A made-up pointer to a table leads to one row.
    const bool lacks_rows = is_made_up_ && staging_.is_roomy && sequence.counts.empty() && places.size() > 1 &&
                            declared_capacity(sequence) > places.size();
    if (is_made_up_ && (places.size() < 2 || lacks_rows) && sequence.holder != Holder::array) {
      if (is_container(sequence) && !gets_cards && staging_.leaves_containers_empty) {
        has_left_empty_ = true;
        return;
      }
      sequence.end = likely_end(sequence);
      const bool is_bare = sequence.holder == Holder::pointer && sequence.counts.empty() && !sequence.end;
      // Only a string can show its length by itself.
      if (is_bare && !staging_.is_roomy && sequence.card->form != Form::character) return;
      has_given_room_ |= is_bare && staging_.is_roomy;
      sequence.is_text = sequence.holder == Holder::pointer && sequence.card->form == Form::character && gets_cards &&
                         !staging_.is_roomy;
      if (is_bare && staging_.is_roomy) sequence.capacity = declared_capacity(sequence);
      const std::uint32_t room = sequence.capacity > 0 ? sequence.capacity : roomy_length;
      const std::uint32_t length = is_bare && staging_.is_roomy ? room : made_up_length;
      places = resize(memory_, sequence, sequence.counts.empty() ? length : made_up_length);
      if (!gets_cards) write_zeros(memory_, sequence, places);
      staged_.was_sized[index] = true;
    }
    if (gets_cards) write_cards(memory_, sequence, places, 1);
    staged_.has_made_up_cards |= gets_cards && !places.empty();
  }

  Memory& memory_;
  Staged& staged_;
  bool is_made_up_;
  const Staging& staging_;
  bool has_left_empty_ = false;
  bool has_given_room_ = false;
};

// Gives the sequence the new length. Cards are numbered from 0 if the old ones were, and a field in which the old ones
// all agreed stays as it was.
void refill(Memory& memory, Sequence& sequence, std::uint32_t length, bool gets_cards) {
  const Row old = row_of(memory, sequence);
  const std::vector<Print> old_cards = cards_in(old, sequence);
  const std::vector<Address> old_places = cards_of(memory, sequence);
  const std::vector<Field> fields = sequence.fields();
  if (old_places.empty() || old_cards.empty()) return set_length(memory, sequence, length);

  const std::span<const Cell> held = memory.read(old_places[0], sequence.card->size);
  const std::vector<Cell> first_card(held.begin(), held.end());
  const bool are_alike = count_different(old_cards) == 1;
  const auto is_zero = [](const Print& print) { return is_filled_with(print, 0); };
  const bool starts_at_zero =
      sequence.card->form == Form::integer && !are_alike && std::ranges::any_of(old_cards, is_zero);
  const std::vector<Address> places = resize(memory, sequence, length);
  if (gets_cards || !are_alike) {
    write_cards(memory, sequence, places, starts_at_zero ? 0 : 1);
  } else {
    write_zeros(memory, sequence, places);
  }
  for (std::size_t index = 0; index < fields.size() && !(are_alike && gets_cards); ++index) {
    const auto agrees = [&](const Print& card) { return card[index] == old_cards[0][index]; };
    if (fields[index].type->form >= Form::string || !std::ranges::all_of(old_cards, agrees)) continue;
    const std::span<const Cell> cells = std::span(first_card).subspan(fields[index].offset, fields[index].size);
    for (const Address place : places) memory.store_cells(place + fields[index].offset, cells);
  }
}

}  // namespace

std::vector<Staging> stagings_for(const Setting& setting, bool is_made_up) {
  std::vector<std::optional<std::size_t>> holders;
  for (std::size_t index = 0; index < setting.sequences.size(); ++index) {
    if (exists_at_entry(setting.sequences[index])) holders.emplace_back(index);
  }
  // A pointer to a struct that holds an array is more likely one deck than many cards, unless a count comes with it.
  std::stable_partition(holders.begin(), holders.end(), [&](std::optional<std::size_t> index) {
    const Sequence& sequence = setting.sequences[index.value_or(0)];
    return !sequence.encloses || std::ranges::any_of(likely_counts(sequence), &Neighbour::is_parameter);
  });
  holders.insert(is_made_up ? holders.end() : holders.begin(), std::nullopt);
  std::vector<Staging> stagings;
  for (const Staging& way : {Staging{.is_roomy = true}, Staging{}, Staging{.leaves_containers_empty = true}}) {
    for (const std::optional<std::size_t> holder : holders)
      stagings.push_back({holder, way.leaves_containers_empty, way.is_roomy});
  }
  return stagings;
}

std::optional<Staged> stage(Unit& unit, const Setting& setting, bool is_made_up, const Staging& staging) {
  Staged staged{setting, std::vector<bool>(setting.sequences.size())};
  Context context(unit);
  Memory memory(context, staged.setting.state);
  try {
    if (Stager(memory, staged, is_made_up, staging).run()) return staged;
  } catch (const Faulted&) {
    // This way of reading the types does not fit the memory.
  } catch (const Undecided&) {
    // Nor can cards be made up for every type.
  }
  return std::nullopt;
}

SizedSetting setting_for(Unit& unit, const Plan& plan, std::uint32_t cards) {
  SizedSetting sized{plan.setting, plan.has_made_up_cards};
  const Sequence& deck = plan.setting.sequences[plan.deck];
  const auto refuse = [&](const std::string& cause) {
    throw Undecided(fmt::format("{}: {}", unit.source.name, cause));
  };
  if (cards != deck.length && plan.is_size_guessed) {
    refuse(fmt::format(
        "the code takes no count and seems to fix its deck at {} cards, so it cannot be called on {}; leave out -n, or "
        "declare the size, as in '{}[{}]'",
        deck.length, cards, deck.name, cards));
  }
  if (cards < plan.least_size) {
    refuse(
        fmt::format("the code fixes its deck at {0} cards, whatever the size of '{1}', so it cannot be called on {2}; "
                    "use that size in the code, or give -n {0}",
                    plan.least_size, deck.name, cards));
  }
  if (cards != deck.length && plan.is_size_fixed) {
    refuse(
        fmt::format("the code fixes its deck at {} cards, so it cannot be called on {}; leave out -n, or change the "
                    "size in the code (-D sets a macro)",
                    deck.length, cards));
  }
  if (cards == deck.length && !plan.is_size_guessed) return sized;

  Context context(unit);
  Memory memory(context, sized.setting.state);
  std::vector<Path> resized;
  std::vector<std::size_t> order{plan.source.value_or(plan.deck), plan.deck};
  for (std::size_t index = 0; index < plan.setting.sequences.size(); ++index) order.push_back(index);
  for (const std::size_t index : order) {
    Sequence& sequence = sized.setting.sequences[index];
    const bool holds_cards = index == plan.deck || index == plan.source;
    // Room to work in, such as an array of flags, must grow with the deck.
    const bool goes_with_deck = sequence.length == deck.length && sequence.holder != Holder::array &&
                                sequence.holder != Holder::chain && !sequence.enclosing && !sequence.encloses &&
                                exists_at_entry(sequence);
    if (std::ranges::count(resized, sequence.path) > 0 || (!holds_cards && (!goes_with_deck || cards == deck.length)))
      continue;
    resized.push_back(sequence.path);
    const std::uint32_t room = sequence.capacity - sequence.first - sequence.is_text;
    if (sequence.holder == Holder::array && sequence.capacity > 0 && cards > room) {
      refuse(fmt::format("'{}' has room for only {} cards; try a smaller n", sequence.name, room));
    }
    const auto holds_count = [&](const Neighbour& count) {
      return count.type->size > 2 || cards >> (8 * count.type->size) == 0;
    };
    if (!std::ranges::all_of(sequence.counts, holds_count))
      refuse(fmt::format("its count cannot hold {}; try a smaller n", cards));
    refill(memory, sequence, cards, index == plan.source);
  }
  sized.has_made_up_cards = plan.source.has_value();
  return sized;
}

}  // namespace shuffleproof::c
