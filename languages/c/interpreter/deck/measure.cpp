#include "languages/c/interpreter/deck/measure.hpp"

#include <algorithm>

namespace shuffleproof::c {
namespace {

class Measurer {
 public:
  Measurer(Memory& memory, Sequence& sequence, std::size_t index, const Trial& trial)
      : memory_(memory), sequence_(sequence), index_(index), trial_(trial), before_(trial.before[index]) {
    for (const Play& play : trial.plays) room_ = std::max(room_, play.after[index].size());
    room_ = std::max(room_, before_.size());
    for (std::size_t element = 0; element < room_; ++element) {
      if (trial.has_changed(index, element)) changed_end_ = element + 1;
    }
  }

  void run() {
    sequence_.first = 0;
    sequence_.counts.clear();
    sequence_.end.reset();
    sequence_.is_text = false;
    if (!sequence_.is_contiguous()) {
      measure_container();
    } else if (!find_end_pointer() && !find_count() && !find_terminator()) {
      leave_out_blanks();
    }
    // The same number may be held twice, as by a member and a parameter.
    for (const Neighbour& neighbour : sequence_.neighbours) {
      const Role role = role_of(neighbour.name);
      const bool is_listed = std::ranges::count(sequence_.counts, neighbour.path, &Neighbour::path) > 0;
      const bool may_count = role == Role::count || (role == Role::unknown && !sequence_.is_contiguous());
      if (may_count && !is_listed && !is_element_size(neighbour) && value_of(memory_, neighbour) == sequence_.length) {
        sequence_.counts.push_back(neighbour);
      }
    }
  }

 private:
  bool is_set_before(std::size_t element) const { return element < before_.size() && !before_.blank[element]; }

  bool is_element_size(const Neighbour& neighbour) const {
    const std::optional<UntypedArray> untyped = untyped_array(sequence_);
    return untyped && untyped->element_size.path == neighbour.path;
  }

  std::optional<Address> target_of(const Neighbour& neighbour) {
    const std::optional<Address> address =
        neighbour.type->form == Form::pointer ? locate(memory_, neighbour.path) : std::nullopt;
    if (!address || neighbour.path == sequence_.path || memory_.room_at(*address) < pointer_size) return std::nullopt;
    const Value value = memory_.load(*address, pointer_size);
    return value.kind == Kind::pointer ? std::optional(Address::of(value)) : std::nullopt;
  }

  // A node that holds 0 and never moves may as well be a card that the shuffle forgets.
  bool starts_with_dummy() const {
    if (before_.size() < 3 || changed_end_ == 0 || trial_.has_changed(index_, 0)) return false;
    const auto is_none = [&](const std::string& field) {
      return field.empty() || field == "\"" || is_filled_with({field}, -1) ||
             (is_filled_with({field}, 0) && is_pack_size(before_.size() - 1));
    };
    return before_.blank[0] || std::ranges::all_of(before_.prints[0], is_none);
  }

  void measure_container() {
    const auto ended = std::ranges::find(trial_.plays, true, &Play::has_ended);
    sequence_.length = before_.size() > 1 || ended == trial_.plays.end() ? before_.size() : ended->after[index_].size();
    if (sequence_.holder != Holder::chain || before_.size() < 2) return;
    if (starts_with_dummy()) {
      sequence_.first = 1;
      --sequence_.length;
    }
    const std::vector<Address> nodes = elements_of(memory_, sequence_);
    for (const Neighbour& neighbour : sequence_.neighbours) {
      if (!nodes.empty() && target_of(neighbour) == nodes.back()) sequence_.end = neighbour;
    }
  }

  bool find_end_pointer() {
    for (const Neighbour& neighbour : sequence_.neighbours) {
      const std::optional<Address> end = target_of(neighbour);
      if (!end || !before_.start || !end->in_object_of(*before_.start) || end->offset <= before_.start->offset)
        continue;
      const std::uint32_t length = (end->offset - before_.start->offset) / sequence_.card->size;
      // One that points at the last card is no end.
      if (sequence_.holder != Holder::pointer || !neighbour.is_parameter() ||
          (is_set_before(length) && changed_end_ > length))
        continue;
      sequence_.end = neighbour;
      sequence_.length = length;
      return true;
    }
    return false;
  }

  // How well an integer fits as the count: 0 if it does not.
  int fitness(const Neighbour& neighbour, std::int64_t value) const {
    const Role role = role_of(neighbour.name);
    if (value < 1 || value > std::int64_t(room_) || role > Role::count || is_element_size(neighbour)) return 0;
    const bool is_passed_with_it = neighbour.is_parameter() && sequence_.holder == Holder::pointer;
    // An index that is one too high is a common fault, and no sign that this is not the count.
    const bool reaches_beyond =
        changed_end_ > value + std::size_t{1} && (is_set_before(value + 1) || before_.size() == 0);
    if (role == Role::count && is_passed_with_it) return reaches_beyond ? 2 : 4;
    if (reaches_beyond) return 0;
    if (role == Role::count) return 3;
    if (!is_passed_with_it)
      return role == Role::unknown && changed_end_ == std::size_t(value) && changed_end_ + 1 < room_;
    return (value + std::size_t{1} >= room_ || !is_set_before(value + 1)) ? 1 : 0;
  }

  bool find_count() {
    std::optional<Neighbour> count;
    std::pair<int, std::int64_t> best{1, 0};
    for (const Neighbour& neighbour : sequence_.neighbours) {
      const std::int64_t value = value_of(memory_, neighbour).value_or(0);
      if (const std::pair found{fitness(neighbour, value), value}; found > best) {
        best = found;
        count = neighbour;
      }
    }
    if (!count) return false;
    const auto value = static_cast<std::size_t>(best.second);
    sequence_.length = value;
    if (changed_end_ == value + 1 && (is_set_before(value) || !is_set_before(0))) {
      if (!trial_.has_changed(index_, 0) && !is_set_before(0)) {
        sequence_.first = 1;
      } else if (!is_terminator(value) && (role_of(count->name) != Role::count || value + 1 == room_)) {
        count->excess = -1;
        ++sequence_.length;
      }
    }
    sequence_.counts.push_back(*count);
    sequence_.is_text = is_terminator(sequence_.first + sequence_.length);
    return true;
  }

  bool is_terminator(std::size_t element) const {
    return sequence_.card->form == Form::character && element < before_.size() &&
           is_filled_with(before_.prints[element], 0);
  }

  // In a deck of small numbers, a 0 is a card like any other.
  bool find_terminator() {
    std::size_t length = 0;
    while (length < before_.size() && !is_terminator(length)) ++length;
    const bool is_text = length < before_.size() && length > 0 && is_set_before(0) && changed_end_ <= length + 1 &&
                         !(changed_end_ > length && before_.prints[length - 1][0] < "# ");
    if (is_text) sequence_.length = length;
    return sequence_.is_text = is_text;
  }

  // Places that the program never set hold no cards. If it had set none before the call, those that the call sets do.
  void leave_out_blanks() {
    const bool is_filled_here = std::ranges::count(before_.blank, false) == 0;
    std::size_t end = is_filled_here ? changed_end_ : before_.size();
    while (!is_filled_here && !is_set_before(end - 1)) --end;
    // `int a[100] = {1, 2, 3}` sets the rest to 0.
    const auto is_padding = [&](std::size_t element) {
      return !is_filled_here && element >= changed_end_ &&
             before_.prints[element] == before_.prints[before_.size() - 1];
    };
    if (end == before_.size() && end > 2 && is_padding(end - 1) && is_padding(end - 2)) {
      while (end > 1 && is_padding(end - 1)) --end;
    }
    if (end == 0) end = room_;
    const bool ends_with_null = sequence_.card->form == Form::pointer && end > changed_end_ && end <= before_.size() &&
                                is_filled_with(before_.prints[end - 1], 0);
    end -= ends_with_null;
    const auto was_never_set = [&](const Play& play) {
      return play.after[index_].size() > 0 && play.after[index_].blank[0];
    };
    sequence_.first =
        end > 2 && changed_end_ > 1 && !is_set_before(0) && std::ranges::all_of(trial_.plays, was_never_set);
    sequence_.length = end - sequence_.first;
  }

  Memory& memory_;
  Sequence& sequence_;
  std::size_t index_;
  const Trial& trial_;
  const Row& before_;
  std::size_t room_ = 0;
  std::size_t changed_end_ = 0;  // behind the last element that changed
};

}  // namespace

std::optional<std::int64_t> value_of(Memory& memory, const Neighbour& neighbour) {
  const std::optional<Address> address =
      neighbour.type->is_whole_number() ? locate(memory, neighbour.path) : std::nullopt;
  if (!address || memory.room_at(*address) < neighbour.type->size) return std::nullopt;
  const Value value = memory.load(*address, neighbour.type->size);
  return value.kind == Kind::number ? std::optional<std::int64_t>(value.bits) : std::nullopt;
}

std::optional<UntypedArray> untyped_array(const Sequence& sequence) {
  std::vector<Neighbour> integers;
  for (const Neighbour& neighbour : sequence.neighbours) {
    if (neighbour.is_parameter() && neighbour.type->is_whole_number() && role_of(neighbour.name) != Role::seed) {
      integers.push_back(neighbour);
    }
  }
  const bool is_untyped = sequence.card->form == Form::unknown || sequence.card->name == "void";
  if (sequence.holder != Holder::pointer || !is_untyped || integers.size() != 2) return std::nullopt;
  const auto names_size = [](const Neighbour& integer) {
    return role_of(integer.name) == Role::element_size ? 2 : integer.name.find("size") != std::string::npos;
  };
  const bool is_size_first =
      names_size(integers[0]) > names_size(integers[1]) && role_of(integers[1].name) == Role::count;
  return UntypedArray{integers[is_size_first], integers[!is_size_first]};
}

void give_element_size(Unit& unit, Sequence& sequence, std::uint32_t size) {
  sequence.card = &(unit.untyped_cards[size] = {.form = Form::packed, .name = "void", .size = size});
}

void measure(Unit& unit, Setting& setting, std::size_t sequence, const Trial& trial) {
  Context context(unit);
  Memory memory(context, setting.state);
  Measurer(memory, setting.sequences[sequence], sequence, trial).run();
}

}  // namespace shuffleproof::c
