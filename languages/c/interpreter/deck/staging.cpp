#include "languages/c/interpreter/deck/staging.hpp"

#include <algorithm>

#include "languages/c/interpreter/deck/measure.hpp"
#include "languages/c/interpreter/ir/declared_bounds.hpp"
#include "support/errors.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

constexpr std::uint32_t made_up_element_size = 12;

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
    if (!sequence.exists_at_entry() || !locate(memory_, sequence.path)) return;
    if (sequence.path.root == Path::Root::global && memory_.context.unit.program.global(sequence.path.id).is_constant)
      return;

    std::vector<Address> places = elements_of(memory_, sequence);
    // A made-up pointer to a table leads to one row.
    const bool lacks_rows = is_made_up_ && staging_.is_roomy && sequence.counts.empty() && places.size() > 1 &&
                            declared_capacity(sequence) > places.size();
    if (is_made_up_ && (places.size() < 2 || lacks_rows) && sequence.holder != Holder::array) {
      if (!sequence.is_contiguous() && !gets_cards && staging_.leaves_containers_empty) {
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

}  // namespace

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

std::vector<Staging> stagings_for(const Setting& setting, bool is_made_up) {
  std::vector<std::optional<std::size_t>> holders;
  for (std::size_t index = 0; index < setting.sequences.size(); ++index) {
    if (setting.sequences[index].exists_at_entry()) holders.emplace_back(index);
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

}  // namespace shuffleproof::c
