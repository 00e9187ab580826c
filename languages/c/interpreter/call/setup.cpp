#include "languages/c/interpreter/call/setup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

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

// Gives the sequence its new length. Cards are numbered from 0 if the old ones were, and a field in which the old ones
// all agreed stays as it was.
void refill(Memory& memory, Sequence sequence, bool gets_cards) {
  sequence.unused_fields.clear();
  const Row old = row_of(memory, sequence);
  const std::uint32_t end = extent_of(old, sequence).end;
  if (!old.has_cards() || end <= sequence.first) {
    const std::vector<Address> places = resize(memory, sequence);
    return gets_cards ? write_cards(memory, sequence, places, 1) : write_zeros(memory, sequence, places);
  }
  const std::vector<CardValue> old_cards(old.values.begin() + sequence.first, old.values.begin() + end);
  const std::span<const Cell> held = memory.read(old.places[sequence.first], sequence.card->size);
  const std::vector<Cell> first_card(held.begin(), held.end());
  const bool starts_at_zero =
      sequence.card->form == Form::integer &&
      std::ranges::any_of(old_cards, [](const CardValue& card) { return is_filled_with(card, 0); });
  const std::vector<Address> places = resize(memory, sequence);
  write_cards(memory, sequence, places, starts_at_zero ? 0 : 1);
  const std::vector<Field> fields = sequence.fields();
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const auto agrees = [&](const CardValue& card) { return card[index] == old_cards[0][index]; };
    if (fields[index].type->form >= Form::string || !std::ranges::all_of(old_cards, agrees)) continue;
    const std::span<const Cell> cells = std::span(first_card).subspan(fields[index].offset, fields[index].size);
    for (const Address place : places) memory.store_cells(place + fields[index].offset, cells);
  }
}

// A function in a file that is not here could change those.
bool has_public_globals(Program& program, const Variables& variables) {
  const auto is_public = [&](const auto& each) {
    return each.path.root == Path::Root::global && program.global(each.path.id).is_visible_outside;
  };
  return std::ranges::any_of(variables.sequences, is_public) || std::ranges::any_of(variables.scalars, is_public);
}

void run_up_to(Memory& memory, const PreparedCall& call, std::uint32_t index) {
  std::vector<bool> pauses(memory.state.frames[0].body->instructions.size());
  pauses[index] = true;
  const Function& function = *memory.state.frames[0].function;
  memory.context.is_before_shuffle = true;
  memory.context.may_skip_calls = !has_public_globals(memory.context.unit.program, call.variables);
  const Stop stop = run_before_shuffle(memory, {.steps = limits::c_setup_steps, .pauses = &pauses});
  memory.context.is_before_shuffle = memory.context.may_skip_calls = false;
  if (stop == Stop::step_limit) memory.give_up(fmt::format("this runs for more than {} steps", limits::c_setup_steps));
  if (stop != Stop::pause)
    throw ShuffleNotReached(memory.problem(fmt::format("'{}' ends before its shuffle", function.name), ""));
}

class Preparer {
 public:
  Preparer(CallBuilder& builder, PreparedCall& call)
      : builder_(builder), unit_(builder.unit), call_(call), record_(call.record), memory_(context_, call.entry) {}

  void run() {
    call_.source = find(record_.source);
    call_.deck = find(record_.deck);
    const auto is_counted_input = [](const GivenValue& value) {
      return value.role == Role::count && is_input(value.name);
    };
    const bool is_resized = call_.cards != 0 && call_.cards != static_cast<std::uint32_t>(record_.cards) &&
                            std::ranges::none_of(record_.values, is_counted_input);
    call_.has_made_up_cards = call_.source && (record_.makes_up_cards || is_resized);
    if (is_resized && record_.entry == Entry::program) resize_the_rest();
    if (call_.has_made_up_cards && is_given_at_entry(call_.sequence(call_.source))) lay_out_cards(is_resized);
    for (const Scalar& scalar : call_.variables.scalars) give(scalar);
    for (const Sequence& sequence : call_.variables.sequences) give(sequence);
    if (call_.deck && !call_.source && record_.from == CodePoint{}) forget_cards(call_.sequence(call_.deck));
    detach_parameters();
    find_region();
    call_.skipped_calls = std::move(context_.skipped_calls);
  }

 private:
  std::optional<std::size_t> find(const std::string& label) {
    if (label.empty()) return std::nullopt;
    std::vector<Sequence>& all = call_.variables.sequences;
    const auto found = std::ranges::find(all, label, &Sequence::label);
    if (found == all.end()) memory_.give_up(fmt::format("'{}' can reach no '{}'", record_.function, label));
    if (record_.card_bytes > 0 && found->card->size == 0) {
      const auto size = static_cast<std::uint32_t>(record_.card_bytes);
      found->card = &(unit_.untyped_cards[size] = {.form = Form::packed, .name = "void", .size = size});
    }
    found->first = record_.first;
    found->length = call_.cards;
    found->is_terminated = record_.is_terminated;
    found->unused_fields = record_.unused_fields;
    return found - all.begin();
  }

  bool is_given_at_entry(const Sequence& sequence) const {
    return sequence.path.exists_at_entry() && call_.function->name != "main";
  }

  bool is_in_cards(const Path& path) const {
    return std::ranges::any_of(std::array{call_.source, call_.deck}, [&](std::optional<std::size_t> index) {
      return index && path.goes_through(call_.sequence(index).path);
    });
  }

  void lay_out_cards(bool is_resized) {
    const Sequence& source = call_.sequence(call_.source);
    if (source.capacity > 0 && source.first + call_.cards + source.is_terminated > source.capacity) {
      memory_.give_up(fmt::format("'{}' has room for only {} cards", source.name,
                                  source.capacity - source.first - source.is_terminated),
                      "try a smaller n");
    }
    const std::vector<Address> places = cards_of(memory_, source);
    const bool is_made_up =
        !places.empty() && memory_.site_of(places[0]).made_up_for != 0 && source.holder != Holder::array;
    if (is_resized || is_made_up || places.size() != call_.cards || source.is_terminated)
      return refill(memory_, source, true);
    write_cards(memory_, source, places, 1);
  }

  // A deck to deal into, or room to work in such as an array of flags, must grow with the cards.
  void resize_the_rest() {
    for (Sequence sequence : call_.variables.sequences) {
      const auto is_behind_it = [&](const Sequence& other) {
        return other.path.goes_through(sequence.path) && other.label == record_.source;
      };
      if (!sequence.path.exists_at_entry() || sequence.holder == Holder::array || sequence.holder == Holder::chain ||
          (call_.source && sequence.path == call_.sequence(call_.source).path) || is_in_cards(sequence.path) ||
          given_value(record_, sequence.name) != nullptr ||
          std::ranges::any_of(call_.variables.sequences, is_behind_it))
        continue;
      const std::size_t own = elements_of(memory_, sequence).size();
      const bool is_deck = sequence.label == record_.deck && sequence.is_contiguous();
      if (!is_deck && (record_.cards < 2 || own != static_cast<std::size_t>(record_.cards) + sequence.first)) continue;
      sequence.length = call_.cards;
      refill(memory_, sequence, false);
    }
  }

  // Whether a blank value is only the start that other code, here or in another file, is there to change.
  bool is_open(const Path& path, bool is_scalar) {
    if (record_.entry == Entry::program) return false;
    if (path.root != Path::Root::global) return record_.makes_up_cards;
    const auto is_outside = [&](Function* writer) {
      return writer->is_users && writer != call_.function && !builder_.graph.reaches(*call_.function, *writer);
    };
    return (is_scalar && unit_.program.global(path.id).is_visible_outside) ||
           std::ranges::any_of(unit_.program.possible_writers(path.id), is_outside);
  }

  void store_number(Address address, const Scalar& scalar, std::int64_t number, std::uint32_t made_up) {
    const std::uint32_t size = scalar.type->size;
    const bool is_real = scalar.type->form == Form::real;
    if (!is_real && size < sizeof number &&
        (number < 0 ? ~number : number) >> (8 * size - !scalar.type->is_unsigned) != 0)
      memory_.give_up(fmt::format("'{}' cannot hold {}", scalar.name, number));
    const std::uint64_t bits = is_real ? from_real(static_cast<double>(number), 8 * size) : number;
    memory_.store(address, {bits, made_up, Kind::number}, size);
  }

  // At its own size the program's call stays as it is, so the record must agree with it.
  void give_count(Address address, const Scalar& scalar, std::int64_t excess) {
    const std::optional<std::int64_t> passed = integer_in(memory_, scalar);
    const bool is_own = record_.entry == Entry::program && record_.cards > 0 && passed;
    if (is_own && *passed != record_.cards + excess)
      memory_.give_up(fmt::format("'{}' is {}, and not what the record of the call says", scalar.name, *passed));
    const std::uint32_t origin = passed ? memory_.load(address, scalar.type->size).ref : 0;
    const bool is_drawn = origin != 0 && is_draw(unit_.names[origin]);
    store_number(address, scalar, call_.cards + excess, is_drawn ? origin : 0);
  }

  void give(const Scalar& scalar) {
    const std::optional<Address> address = is_in_cards(scalar.path) ? std::nullopt : locate(memory_, scalar.path);
    if (!address || memory_.room_at(*address) < scalar.type->size) return;
    const GivenValue* given = given_value(record_, scalar.name);
    const Cell held = memory_.read(*address, 1)[0];
    const std::optional<mpz_class> value = set_by_user(unit_.source.options, scalar.name);
    if (value && (given == nullptr || given->role != Role::number)) {
      if (!value->fits_slong_p()) memory_.give_up(fmt::format("'{}' cannot hold {}", scalar.name, value->get_str()));
      store_number(*address, scalar, value->get_si(), 0);
    } else if (given != nullptr && given->role == Role::count) {
      give_count(*address, scalar, given->number);
    } else if (given != nullptr && given->role == Role::number) {
      const bool is_size_of_card = given->number > 0 && given->number == record_.card_bytes;
      store_number(*address, scalar, given->number, is_size_of_card ? 0 : unit_.number_of(scalar.name));
    } else if (given != nullptr ? given->role == Role::unknown
                                : (held.kind == Kind::opaque && Opaque::of(held.ref).reason == Unknown::given) ||
                                      (integer_in(memory_, scalar).value_or(1) <= 0 && is_open(scalar.path, true))) {
      store_unknown(memory_, *address, scalar.type->size, scalar.name);
    }
  }

  void give(Sequence sequence) {
    const auto has_path = [&](std::optional<std::size_t> index) {
      return index && call_.sequence(index).path == sequence.path;
    };
    const auto is_earlier = [&](const Sequence& other) { return other.path == sequence.path; };
    const bool is_first_reading = std::ranges::find_if(call_.variables.sequences, is_earlier)->label == sequence.label;
    const auto leads_to_cards = [&](std::optional<std::size_t> index) {
      return index && call_.sequence(index).path.goes_through(sequence.path);
    };
    if (!sequence.path.exists_at_entry() || has_path(call_.source) || is_in_cards(sequence.path) ||
        leads_to_cards(call_.source) || leads_to_cards(call_.deck) ||
        (has_path(call_.deck) ? sequence.label != record_.deck : !is_first_reading))
      return;
    const std::optional<Address> address = locate(memory_, sequence.path);
    if (!address || memory_.room_at(*address) < sequence.type->size) return;
    const GivenValue* given = given_value(record_, sequence.label);
    if (given == nullptr && has_path(call_.deck)) given = given_value(record_, sequence.name);
    if (given == nullptr) {
      const Row row = row_of(memory_, sequence);
      const bool is_set_pointer =
          sequence.holder == Holder::pointer && memory_.read(*address, 1)[0].kind == Kind::pointer;
      if (!is_set_pointer && extent_of(row, sequence).end == 0 && is_open(sequence.path, false))
        store_unknown(memory_, *address, sequence.type->size, sequence.label);
    } else if (given->role == Role::end) {
      const Sequence& cards = call_.sequence(call_.source ? call_.source : call_.deck);
      const std::vector<Address> places = cards_of(memory_, cards);
      if (!places.empty())
        memory_.store(*address, (places.back() + (cards.is_contiguous() ? cards.card->size : 0)).value(), pointer_size);
    } else if (given->role == Role::empty) {
      sequence.type->form == Form::pointer ? memory_.store(*address, Value::number(0), pointer_size)
                                           : construct_container(memory_, *address, *sequence.type);
    } else if (given->role != Role::unchanged) {
      give_room(sequence, *address, *given, has_path(call_.deck));
    }
  }

  void give_room(Sequence& sequence, Address address, const GivenValue& given, bool is_deck) {
    if (sequence.card->size == 0) memory_.give_up(fmt::format("what '{}' points to is not known", sequence.name));
    sequence.length = sequence.holder == Holder::array ? sequence.capacity : call_.cards;
    sequence.is_terminated = false;
    if (sequence.holder == Holder::pointer && !is_deck) {
      const std::uint32_t declared = call_.cards == 0 ? builder_.declared_capacity(sequence) : 0;
      const std::uint32_t length = declared != 0 ? declared : call_.cards == 0 ? roomy_length : 4 * call_.cards;
      sequence.length = length;
      memory_.store(address,
                    memory_.allocate_made_up(std::uint64_t{length} * sequence.card->size, sequence.label).value(),
                    pointer_size);
    }
    const std::vector<Address> places =
        sequence.holder == Holder::pointer && !is_deck ? cards_of(memory_, sequence) : resize(memory_, sequence);
    if (given.role == Role::zeros) return write_zeros(memory_, sequence, places);
    for (const Address place : places) store_unknown(memory_, place, sequence.card->size, given.name);
  }

  // A call that makes its own cards must not need those that were there before.
  void forget_cards(const Sequence& deck) {
    const auto is_number = [](const Field& field) { return field.type->form < Form::pointer; };
    if (!deck.path.exists_at_entry() || !deck.is_contiguous() || !std::ranges::all_of(deck.fields(), is_number) ||
        count_different(row_of(memory_, deck).cards()) < call_.cards)
      return;
    for (const Address place : cards_of(memory_, deck)) store_unknown(memory_, place, deck.card->size, deck.name);
  }

  // The variable of a parameter may be changed, and is gone after the call. So the way to what it points to starts at
  // a copy.
  void detach_parameters() {
    for (std::uint32_t id = 0; id < call_.body().parameter_variables; ++id) {
      const auto lies_behind = [&](const Sequence& sequence) {
        return sequence.outlives_call && sequence.path.root == Path::Root::parameter && sequence.path.id == id;
      };
      if (std::ranges::none_of(call_.variables.sequences, lies_behind)) continue;
      const Variable& parameter = call_.body().variables[id];
      const Address copy = memory_.allocate_named(parameter.type->size, parameter.name);
      memory_.copy(copy, Address::of(call_.entry.variables[id]), parameter.type->size);
      call_.entry.variables[id] = copy.value();
    }
  }

  void find_region() {
    if (record_.from == CodePoint{}) return;
    const std::optional<std::uint32_t> begin = index_at(call_.body(), record_.from);
    const std::optional<std::uint32_t> end = index_at(call_.body(), record_.until);
    if (!begin || !end) memory_.give_up(fmt::format("'{}' has no such lines as the call names", record_.function));
    call_.region = {*begin, *end};
    call_.exits = exits_of(call_.body(), *call_.region);
    if (const std::optional<std::uint32_t> start = start_of_turn(call_.body(), *call_.region))
      run_up_to(memory_, call_, *start);
  }

  CallBuilder& builder_;
  Unit& unit_;
  PreparedCall& call_;
  const CallRecord& record_;
  Context context_{unit_};
  Memory memory_;
};

}  // namespace

void PreparedCall::reach_shuffle(Memory& memory) const {
  if (!region) return;
  run_up_to(memory, *this, region->begin);
  if (record.makes_up_cards && !row_of(memory, sequence(source)).has_cards())
    write_cards(memory, sequence(source), cards_of(memory, sequence(source)), 1);
}

void set_up(CallBuilder& builder, PreparedCall& call) { Preparer(builder, call).run(); }

const GivenValue* given_value(const CallRecord& record, const std::string& name) {
  const auto found = std::ranges::find(record.values, name, &GivenValue::name);
  return found == record.values.end() ? nullptr : &*found;
}

std::optional<mpz_class> set_by_user(const ShuffleOptions& options, const std::string& name) {
  for (const auto& [option, value] : options.parameters) {
    if (name == option || name.ends_with("." + option)) return value;
  }
  return std::nullopt;
}

std::optional<std::int64_t> integer_in(Memory& memory, const Scalar& scalar) {
  const std::optional<Address> address = scalar.type->is_whole_number() ? locate(memory, scalar.path) : std::nullopt;
  if (!address || memory.room_at(*address) < scalar.type->size) return std::nullopt;
  const Value value = memory.load(*address, scalar.type->size);
  if (value.kind != Kind::number) return std::nullopt;
  return scalar.type->is_unsigned ? static_cast<std::int64_t>(value.bits)
                                  : sign_extended(value.bits, 8 * scalar.type->size);
}

}  // namespace shuffleproof::c
