#include "languages/c/interpreter/reduce/watched_call.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "enumerate/reductions/redraws.hpp"
#include "languages/c/interpreter/run/arithmetic.hpp"

namespace shuffleproof::c {
namespace {

using CellAccess = shuffleproof::Access;

CellName name_of(Address address, unsigned cells_in_a_byte) {
  return CellName{address.object} << 32 | static_cast<std::uint32_t>(address.offset) * cells_in_a_byte;
}

// How often its object's id has been used differs between like states, and matters only if it has been freed.
Value without_generation(Memory& memory, Value pointer) {
  Address address = Address::of(pointer);
  address.generation = address.object < first_global && memory.object_at(address) == nullptr;
  return address.value();
}

template <class... Plain>
void append(std::string& bytes, const Plain&... plain) {
  (bytes.append(reinterpret_cast<const char*>(&plain), reinterpret_cast<const char*>(&plain + 1)), ...);
}

}  // namespace

WatchedCall::WatchedCall(CallMachine& machine, std::function<Expansion()> start, const std::optional<DrawnList>& list)
    : machine_(machine), start_(std::move(start)) {
  if (list) indices_.emplace(*list);
  machine_.observer = this;
  machine_.arrive = [this](Memory& memory, const Snapshot* snapshot, std::vector<Slot> result) {
    return arrive(memory, snapshot, std::move(result));
  };
}

// States are never merged here, so the cards of a sample can have tags too.
void WatchedCall::begin(Memory& memory, Deck& deck, const Until& until) {
  odd_cards_.clear();
  cards_by_value_.clear();
  if (deck.has_equal_cards()) throw NotReducible();
  if (!deck.has_tags() && deck.has_cards() && deck.has_only_numbers())
    memory.state.unborn.assign(memory.context.cards.count, true);
  if (indices_) indices_->begin(memory, deck, until);
}

void WatchedCall::before_snapshot(Memory& memory) {
  if (indices_) indices_->before_snapshot(memory);
}

WatchedState WatchedCall::start() {
  WatchedDraw first = collect(start_);
  if (first.runs.size() != 1 || !first.runs[0].next) throw NotReducible();
  return std::move(first.runs[0].next.value());
}

WatchedDraw WatchedCall::resume(const WatchedState& state) {
  return collect([&] { return machine_.expand(*static_cast<const State*>(state.own.get()), {}); });
}

WatchedDraw WatchedCall::resume_some(const WatchedState& state, std::span<const DrawRun> values) {
  if (!can_skip_values_) return resume(state);
  std::set<std::int64_t> wanted;
  for (const DrawRun& each : values) wanted.insert(each.first);
  WatchedDraw draw = collect([&] {
    return machine_.expand(*static_cast<const State*>(state.own.get()), {},
                           [&](std::int64_t value) { return wanted.contains(value); });
  });
  for (const WatchedRun& run : draw.runs) wanted.erase(run.draws.first);
  can_skip_values_ = wanted.empty();
  if (can_skip_values_) return draw;
  return resume(state);
}

WatchedDraw WatchedCall::collect(const std::function<Expansion()>& step) try {
  runs_.clear();
  const Expansion expansion = step();
  WatchedDraw draw{expansion.place, expansion.total, {}, expansion.steps};
  for (const Outcome& outcome : expansion.outcomes) {
    if (outcome.arrival.kind != NodeKind::draw) throw NotReducible();
    if (outcome.arrival.state >= CallMachine::first_skipped) continue;
    WatchedRun& run = draw.runs.emplace_back(std::move(runs_.at(outcome.arrival.state)));
    run.draws.first = outcome.value;
    run.weight = outcome.weight;
  }
  return draw;
} catch (const CardsSeen&) {
  throw NotReducible();
}

bool WatchedCall::executes(Memory& memory, const Instruction& instruction, Value a, Value b) {
  is_noted_by_chain_ = false;
  if (indices_ && indices_->executes(memory, instruction, a, b)) return true;
  const BitChains::Role& role = chains_.role_of(*memory.state.frames.back().body, memory.state.frames.back().next);
  for (const BitChains::Chain& chain : role.ends) {
    if (const std::optional<WordUse> use = use_of(memory, chain, instruction)) note_use(memory, *use);
  }
  if (role.starts_chain && a.kind == Kind::pointer) is_noted_by_chain_ = true;
  if (instruction.opcode == Opcode::call) return sets_.executes(memory, instruction, a);
  return instruction.opcode == Opcode::compute && instruction.operation.is_equality() &&
         tests_card(memory, instruction.operation, a, b);
}

// A test of a card is answered at once, before it can be combined with tests of other cards.
bool WatchedCall::tests_card(Memory& memory, Operation operation, Value a, Value b) {
  const auto is_of_cards = [&](Value value) {
    return value.kind == Kind::card || (value.kind == Kind::term && !memory.context.unit.terms[value.ref].has_draw);
  };
  if (!is_of_cards(a) && !is_of_cards(b)) return false;
  if (b.kind == Kind::card) std::swap(a, b);
  const bool is_with_number = b.kind == Kind::number || (b.kind == Kind::term && !is_of_cards(b));
  std::optional<Comparison> comparison;
  if (a.kind == Kind::card && is_with_number && 8 * a.size == operation.operand_width) {
    comparison = {a.bits, a.size, low_bits(memory.number(b), operation.operand_width)};
  }
  // A scan makes the same few tests millions of times, so the card that has a value is remembered.
  std::vector<CellAccess>& touched = memory.state.touched;
  const std::uint64_t if_equal = operation.relations == equal ? 1 : 0;
  if (const auto known = comparison ? cards_by_value_.find(*comparison) : cards_by_value_.end();
      known != cards_by_value_.end()) {
    touched.push_back({CellAccess::Kind::names_card, known->second});
    give_result(memory.state, Value::number(a.ref == known->second ? if_equal : 1 - if_equal));
    return true;
  }
  const std::size_t earlier = touched.size();
  const std::uint64_t answer = memory.number(compute(memory, operation, a, b));
  if (comparison && touched.size() > earlier && answer == if_equal && touched.back().first == a.ref) {
    cards_by_value_.emplace(*comparison, static_cast<Slot>(a.ref));
  }
  give_result(memory.state, Value::number(answer));
  return true;
}

void WatchedCall::note_access(Memory& memory, Address address, std::uint64_t size, bool is_write) {
  if (indices_) indices_->note_access(memory, address, size, is_write);
  if (!std::exchange(is_noted_by_chain_, false)) note_bytes(memory, address, size, is_write);
}

void WatchedCall::note_use(Memory& memory, const WordUse& use) {
  const std::uint64_t bit = low_bits(use.read, 8 * use.size) | use.written.value_or(0);
  if (!std::has_single_bit(bit)) return note_bytes(memory, use.address, use.size, false);
  if (sites_of_bits_.insert(&memory.site_of(use.address)).second) throw WrongGuess();
  const CellName name = name_of(use.address, 8) + std::countr_zero(bit);
  if (use.read != 0) memory.state.touched.push_back({CellAccess::Kind::read, name});
  if (use.written) memory.state.touched.push_back({CellAccess::Kind::write, name});
  is_noted_by_chain_ = is_noted_by_chain_ || use.written;
}

void WatchedCall::note_bytes(Memory& memory, Address address, std::uint64_t size, bool is_write) {
  const CellAccess::Kind kind = is_write ? CellAccess::Kind::write : CellAccess::Kind::read;
  const unsigned cells = !sites_of_bits_.empty() && sites_of_bits_.contains(&memory.site_of(address)) ? 8 : 1;
  memory.state.touched.push_back({kind, name_of(address, cells), static_cast<std::uint32_t>(size * cells)});
}

std::optional<std::uint64_t> WatchedCall::value_of_cards(Memory& memory, TermId term) {
  std::optional<std::uint32_t> card;
  const TermId test = memory.context.unit.terms.renamed(term, [&](std::uint32_t named) {
    if (card.value_or(named) != named) throw CardsSeen();
    card = named;
    return 0U;
  });
  auto odd = odd_cards_.find(test);
  if (odd == odd_cards_.end()) {
    const std::optional<std::uint32_t> found = memory.odd_card(test);
    if (!found) throw CardsSeen();
    odd = odd_cards_.emplace(test, static_cast<Slot>(*found)).first;
  }
  memory.state.touched.push_back({CellAccess::Kind::names_card, odd->second});
  return memory.evaluate_for(test, card.value(), card.value());
}

// Only what this run has written, so that the zeros of an empty deck are not taken for the card 0.
void WatchedCall::keep_fresh(Memory& memory, std::vector<Address>& places, std::uint32_t size) {
  if (places.empty()) return;
  const auto [least, greatest] = std::ranges::minmax(places, {}, &Address::object);
  std::vector<CellAccess> writes;
  for (const CellAccess& access : memory.state.touched) {
    const auto object = static_cast<ObjectId>(access.first >> 32);
    if (access.kind == CellAccess::Kind::write && object >= least.object && object <= greatest.object)
      writes.push_back(access);
  }
  std::erase_if(places, [&](Address place) {
    const CellName first = name_of(place, 1);
    return std::ranges::none_of(writes, [&](const CellAccess& write) {
      return write.first < first + size && first < write.first + write.count;
    });
  });
}

Arrival WatchedCall::arrive(Memory& memory, const Snapshot* snapshot, std::vector<Slot> result) {
  if (runs_.size() > most_runs_of(static_cast<int>(memory.context.cards.count))) throw NotReducible();
  State& state = memory.state;
  WatchedRun& run =
      runs_.emplace_back(WatchedRun{.accesses = std::exchange(state.touched, {}), .result = std::move(result)});
  if (snapshot != nullptr) {
    WatchedState& next = run.next.emplace(WatchedState{control_of(memory, *snapshot)});
    std::vector<Address> objects = snapshot->reached();
    std::ranges::sort(objects, {}, &Address::object);
    next.cells.reserve(most_cells_);
    for (const Address object : objects) add_cells(memory, object, next.cells);
    most_cells_ = std::max(most_cells_, next.cells.size());
    // Like states then give new objects like names.
    std::ranges::sort(state.free_ids, std::greater());
    next.own = std::make_shared<const State>(std::move(state));
  }
  return {.kind = NodeKind::draw, .state = static_cast<StateId>(runs_.size() - 1)};
}

std::string WatchedCall::control_of(Memory& memory, const Snapshot& snapshot) const {
  const State& state = memory.state;
  std::string control;
  const auto add_value = [&](Value value) {
    if (value.kind == Kind::card || value.kind == Kind::term || value.kind == Kind::bundle) throw NotReducible();
    if (value.kind == Kind::pointer) value = without_generation(memory, value);
    append(control, value.kind, value.kind == Kind::opaque ? essence_of(value.ref) : value.ref, value.bits);
  };
  append(control, state.frames.size());
  for (const Frame& frame : state.frames) {
    append(control, frame.function->id, frame.next);
    for (const Operand live : frame.body->live_after(frame.next))
      add_value(state.registers[frame.first_register + live]);
  }
  std::ranges::for_each(state.hidden_generators, add_value);
  const Draw& draw = state.draw.value();
  append(control, state.seeds_drawn_from, draw.low, draw.high, draw.fraction_bits);
  for (const Address object : snapshot.reached()) {
    // A global that no path has written yet is not listed, and would be the same if it were.
    if (const Object* held = memory.object_at(object))
      append(control, object.object, held->site, held->cells.size(), held->frame);
  }
  return control;
}

void WatchedCall::add_cells(Memory& memory, Address object, std::vector<NamedCell>& cells) const {
  const Site* site = &memory.site_of(object);
  const bool has_bits = sites_of_bits_.contains(site);
  const std::span<const Cell> bytes = memory.cells_of(object);
  std::uint64_t pointer = 0;
  for (std::uint32_t at = 0; at < bytes.size(); ++at) {
    Cell cell = bytes[at];
    const CellName name = name_of(object + at, has_bits ? 8 : 1);
    if (cell.kind == Kind::opaque) {
      if (Opaque::of(cell.ref).reason == Unknown::dead) continue;
      cell = {.kind = Kind::opaque, .ref = essence_of(cell.ref)};
    } else if (cell.kind == Kind::pointer) {
      // The snapshot has seen to it that pointers are whole.
      if (cell.part == 0) pointer = without_generation(memory, memory.gather(bytes.subspan(at, pointer_size))).bits;
      cell.byte = static_cast<std::uint8_t>(pointer >> (8 * cell.part));
    } else if (cell.kind == Kind::term) {
      throw NotReducible();
    } else if (site == &FlagSets::site && cell.byte == 0) {
      continue;  // as it was before the set had flags
    }
    if (cell.holds_card()) {
      cells.push_back({name, std::bit_cast<std::uint64_t>(Cell{cell.kind, 0, cell.part}), cell.card()});
    } else if (!has_bits || cell.kind != Kind::number) {
      cells.push_back({name, std::bit_cast<std::uint64_t>(cell)});
    } else {
      for (unsigned bit = 0; bit < 8; ++bit) {
        const Cell one{cell.kind, static_cast<std::uint8_t>(cell.byte >> bit & 1), 0, cell.ref};
        cells.push_back({name + bit, std::bit_cast<std::uint64_t>(one)});
      }
    }
  }
}

}  // namespace shuffleproof::c
