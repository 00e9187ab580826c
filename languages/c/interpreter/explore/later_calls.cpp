#include "languages/c/interpreter/explore/later_calls.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "languages/c/interpreter/library/generators.hpp"

namespace shuffleproof::c {
namespace {

bool are_same(std::span<const Cell> one, std::span<const Cell> other) {
  return std::ranges::equal(one, other, [](Cell first, Cell second) {
    return first.kind == second.kind && first.byte == second.byte &&
           (first.kind == Kind::number || first.ref == second.ref);
  });
}

// None if its object has been freed.
std::vector<Cell> cells_in(Memory& memory, const LastingMemory::Word& word) {
  if (memory.room_at(word.address) < word.size) return {};
  const std::span<const Cell> cells = memory.read(word.address, word.size);
  return {cells.begin(), cells.end()};
}

}  // namespace

LaterCalls::LaterCalls(Unit& unit, const PreparedCall& call, const std::optional<SeedRules>& rules)
    : lasting(call.entry), call_(call), context_(unit) {
  // The function's own variables last only from one turn of a loop to the next.
  if (!call.is_in_loop()) {
    for (const ObjectId id : call.entry.locals) lasting.exempt_object(id);
    for (const Value variable : call.way->state.variables) {
      if (variable.kind == Kind::pointer) lasting.exempt_object(variable.ref);
    }
    if (call.entry.result_address.kind == Kind::pointer) lasting.exempt_object(call.entry.result_address.ref);
  }
  State entry = call.entry;
  Memory memory(context_, entry);
  for (const std::optional<std::size_t> index : {call.source, call.deck}) {
    if (index) exempt_deck(memory, call.sequence(index));
  }

  constexpr int runs = 4;
  context_.lasting = &lasting;
  context_.seed_rules = rules;
  for (int seed = 1; seed <= runs && !after_; ++seed) {
    State state = call.entry;
    Memory at_shuffle(context_, state);
    call.reach_shuffle(at_shuffle);
    TrialRun run = run_trial(context_, call, std::move(state), seed);
    if (run.ending == Ending::done) after_ = std::move(run.state);
    if (run.ending == Ending::cut_off) break;
  }
}

void LaterCalls::exempt_deck(Memory& memory, const Sequence& sequence) {
  const std::optional<Address> holder = locate(memory, sequence.path);
  if (!holder) return;
  lasting.exempt(*holder, sequence.type->size);
  // The type of an array whose length is a variable has no size.
  const bool lies_in_holder = sequence.holder == Holder::array && sequence.type->size > 0;
  const std::vector<Field> fields = sequence.fields();
  for (const Address element : elements_of(memory, sequence)) {
    const bool is_own_object = !sequence.is_contiguous() && !element.in_object_of(*holder);
    if (!lies_in_holder)
      is_own_object ? lasting.exempt_object(element.object) : lasting.exempt(element, sequence.card->size);
    exempt_owned(memory, element, fields);
  }
  // A deque also keeps a table of its blocks, which its first word points to.
  if (const Value table = sequence.holder == Holder::deque ? memory.load(*holder, pointer_size) : Value{};
      table.kind == Kind::pointer)
    lasting.exempt_object(table.ref);
  // What says where the cards end goes with them.
  for (const Sequence& other : call_.variables.sequences) {
    const GivenValue* given = given_value(call_.record, other.label);
    const std::optional<Address> end =
        given != nullptr && given->role == Role::end ? locate(memory, other.path) : std::nullopt;
    if (end) lasting.exempt(*end, pointer_size);
  }
}

// A vector or a long string keeps its contents elsewhere.
void LaterCalls::exempt_owned(Memory& memory, Address owner, const std::vector<Field>& fields) {
  for (const Field& field : fields) {
    const bool owns = field.type->form == Form::string || field.type->form == Form::vector;
    const Value contents = owns ? memory.load(owner + field.offset, pointer_size) : Value{};
    if (contents.kind != Kind::pointer || Address::of(contents).in_object_of(owner)) continue;
    lasting.exempt_object(contents.ref);
    if (field.type->form != Form::vector || field.type->element->size == 0) continue;
    const std::vector<Field> inner = fields_of(*field.type->element);
    for (Address element = Address::of(contents); memory.room_at(element) >= field.type->element->size;
         element = element + field.type->element->size)
      exempt_owned(memory, element, inner);
  }
}

void LaterCalls::doubt_word(const LastingMemory::Word& word) {
  State entry = call_.entry;
  Memory memory(context_, entry);
  std::string name = memory.site_of(word.address).name;
  const auto name_it = [&](const auto& variable) {
    const std::optional<Address> start = locate(memory, variable.path);
    if (start && start->in_object_of(word.address) &&
        static_cast<std::uint32_t>(word.address.offset - start->offset) < variable.type->size)
      name = fmt::format("'{}'", variable.name);
  };
  std::ranges::for_each(call_.variables.sequences, name_it);
  std::ranges::for_each(call_.variables.scalars, name_it);
  if (doubt_) return;
  const bool is_in_loop = call_.is_in_loop();
  doubt_ = {context_.unit.source.name,
            {is_in_loop ? call_.record.from.line : call_.function->line},
            fmt::format("a later {} '{}' reads what an earlier one leaves in {}, and so may shuffle differently",
                        is_in_loop ? "round in" : "call of", call_.function->name, name),
            fmt::format("reset it at the start of each {}", is_in_loop ? "round" : "call")};
}

void LaterCalls::doubt_difference() { doubt_word(kept_.empty() ? lasting.words[0] : kept_[0].word); }

void LaterCalls::doubt_second_call() {
  if (!doubt_)
    doubt_ = {context_.unit.source.name,
              {call_.function->line},
              fmt::format("the second call of '{}' was not seen to end", call_.function->name),
              "set what it changes anew before each call"};
}

std::optional<State> LaterCalls::later_entry() {
  kept_.clear();
  if (lasting.words.empty() || doubt_) return std::nullopt;
  if (!after_) return doubt_word(lasting.words[0]), std::nullopt;
  State first = call_.entry;
  State later = call_.entry;
  Memory at_first(context_, first);
  Memory at_later(context_, later);
  Memory at_end(context_, *after_);
  later.hidden_generators = after_->hidden_generators;
  const auto holds_generator = [](const std::vector<Cell>& cells) {
    return !cells.empty() && cells[0].kind == Kind::generator;
  };
  for (ObjectId index = 0; index < after_->globals.size(); ++index) {
    for (std::uint32_t at = 0; after_->globals[index] && at + generator_size <= after_->globals[index]->cells.size();
         at += generator_size) {
      const std::vector<Cell> cells = cells_in(at_end, {Address{first_global + index} + at, generator_size});
      if (holds_generator(cells)) at_later.store_cells(Address{first_global + index} + at, cells);
    }
  }
  // What is needed goes in last, as words may overlap.
  for (const bool is_needed : {false, true}) {
    for (std::uint32_t index = 0; index < lasting.words.size(); ++index) {
      const LastingMemory::Word& word = lasting.words[index];
      const std::vector<Cell> left = cells_in(at_end, word);
      if (word.is_needed != is_needed) continue;
      if (holds_generator(left)) {
        leaves_generator_ = true;
        at_later.store_cells(word.address, left);
      } else if (!is_needed) {
        at_later.fill(word.address, word.size,
                      {.kind = Kind::opaque, .ref = Opaque{Unknown::left_behind, index}.ref()});
      } else if (are_same(left, cells_in(at_first, word)) ||
                 (word.use == LastingMemory::Use::constant &&
                  std::ranges::count(left, Kind::number, &Cell::kind) == word.size)) {
        at_later.store_cells(word.address, left);
        kept_.push_back({word, left});
      } else {
        return doubt_word(word), std::nullopt;
      }
    }
  }
  return later;
}

void LaterCalls::check_end(Memory& memory) {
  for (const KeptWord& kept : kept_) {
    const std::vector<Cell> cells = cells_in(memory, kept.word);
    for (const Cell cell : cells) {
      if (cell.kind == Kind::opaque && Opaque::of(cell.ref).is_guess()) memory.miss(Opaque::of(cell.ref));
    }
    if (!are_same(cells, kept.cells)) doubt_word(kept.word);
  }
  if (doubt_) throw Undecided(*doubt_);
}

}  // namespace shuffleproof::c
