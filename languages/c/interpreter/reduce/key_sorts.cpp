#include "languages/c/interpreter/reduce/key_sorts.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "languages/c/interpreter/explore/deck.hpp"
#include "languages/common/key_spread.hpp"
#include "languages/common/shapes.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

void require(bool premise) {
  if (!premise) throw Undecided("this is not just a sort by random keys");
}

// The difference of two keys, of which only the sign is known, has one of these in place of a serial.
constexpr std::uint32_t first_difference = UINT32_MAX - unordered;

Relation mirrored(Relation relation) { return relation == less ? greater : relation == greater ? less : relation; }

}  // namespace

bool is_library_sort(const Function& function) {
  return !function.is_users &&
         (function.name == "qsort" || function.name == "std::sort" || function.name == "std::stable_sort");
}

void KeySortFinder::begin(Memory& /*memory*/, Deck& deck, const Until& /*until*/) {
  deck_ = &deck;
  found_.reset();
}

void KeySortFinder::resume_postponed(Memory& /*memory*/, const DrawNeeded& /*needed*/) { require(false); }

bool KeySortFinder::executes(Memory& memory, const Instruction& instruction, Value a, Value b) {
  if (trial_) return instruction.opcode == Opcode::compute && compares(memory, instruction, a, b);
  Program& program = memory.context.unit.program;
  if (instruction.opcode == Opcode::call && a.kind == Kind::pointer && a.ref >= first_global &&
      program.global(a.ref).is_function && is_library_sort(program.function(a.ref))) {
    stand_in_for_sort(memory, program.function(a.ref), instruction);
    return true;
  }
  return DrawPostponer::executes(memory, instruction, a, b);
}

void KeySortFinder::stand_in_for_sort(Memory& memory, Function& function, const Instruction& call) {
  Context& context = memory.context;
  const std::uint32_t cards = context.cards.count;
  require(cards >= 2 && call.arguments.size() >= 2 && std::exchange(memory.state.observed, 1) == 0);
  Memory aside(context, memory.state);
  deck_->tag_newborn(aside, false);

  Sorting sorting{&function};
  for (const Operand argument : call.arguments) sorting.arguments.push_back(operand_of(memory.state, argument));
  // The iterators of a vector are passed as pointers, and any others as the addresses of separate objects.
  sorting.first = memory.address(sorting.arguments[0]);
  if (function.name == "qsort") {
    require(call.arguments.size() == 4 && memory.number(sorting.arguments[1]) == cards);
    sorting.size = static_cast<std::uint32_t>(std::min<std::uint64_t>(memory.number(sorting.arguments[2]), UINT16_MAX));
    sorting.function = context.unit.program.from_runtime(function);
    sorting.arguments[1] = Value::number(2);
  } else {
    const Address end = memory.address(sorting.arguments[1]);
    const std::int32_t bytes = end.offset - sorting.first.offset;
    require(end.in_object_of(sorting.first) && bytes > 0 && bytes % cards == 0);
    sorting.size = bytes / cards;
    sorting.arguments[1] = (sorting.first + 2 * std::int64_t{sorting.size}).value();
  }

  bool is_in_order = true;
  const std::vector<Postponed> keys = keys_of(memory, sorting, is_in_order);
  require(exchanges(memory, sorting, keys, less) != exchanges(memory, sorting, keys, greater));
  bool keeps_ties = false;
  try {
    keeps_ties = !exchanges(memory, sorting, keys, equal);
    // The C++ library needs a strict comparison.
    require(keeps_ties || function.name == "qsort");
  } catch (const CardsSeen&) {
    // Ties go by the cards.
  }

  // glibc's qsort merges, and libstdc++ sorts so few by insertion.
  constexpr std::uint32_t most_inserted = 16;
  const bool is_stable = function.name != "std::sort" || cards <= most_inserted;
  const KeySpread spread =
      spread_of(context.unit.terms, keys[0].term, keys[0].values(), !context.unit.source.options.rand_max);
  const int line = memory.place().line;
  found_ = {spread.values, spread.most_alike, is_stable && keeps_ties && is_in_order, 0, line};
  if (spread.evened_out > 1) context.assumptions.add({.allowance = Allowance{spread.evened_out, line}});

  const std::span<const Cell> sorted = memory.read(sorting.first, std::uint64_t{sorting.size} * cards);
  const std::vector<Cell> kept(sorted.begin(), sorted.end());
  forget(memory,
         [&](Kind kind, std::uint32_t) { return kind == Kind::card || kind == Kind::text_card || kind == Kind::term; });
  memory.store_cells(sorting.first, kept);
  forget(memory, [&](Kind kind, std::uint32_t ref) { return postponed_in(kind, ref) != nullptr; });
  finish_call(memory.state, {});
}

// Each element must be like the first, cell for cell, but for having another card and another draw.
std::vector<DrawPostponer::Postponed> KeySortFinder::keys_of(Memory& memory, const Sorting& sorting,
                                                             bool& is_in_order) const {
  const std::uint32_t cards = memory.context.cards.count;
  const std::span<const Cell> cells = memory.read(sorting.first, std::uint64_t{sorting.size} * cards);
  std::vector<Postponed> keys;
  std::set<std::uint32_t> serials;
  std::set<std::uint16_t> different_cards;
  for (std::uint32_t element = 0; element < cards; ++element) {
    std::optional<std::uint16_t> card;
    std::optional<Postponed> key;
    for (std::uint32_t at = 0; at < sorting.size; ++at) {
      const Cell cell = cells[element * sorting.size + at];
      const Cell model = cells[at];
      require(cell.kind == model.kind && cell.kind != Kind::term &&
              (cell.kind == Kind::number || cell.part == model.part));
      if (cell.holds_card()) {
        require(card.value_or(cell.card()) == cell.card());
        card = cell.card();
      } else if (const Postponed* postponed = postponed_in(cell.kind, cell.ref)) {
        require(postponed_in(model.kind, model.ref) != nullptr && key.value_or(*postponed) == *postponed);
        key = *postponed;
      } else {
        require(cell.byte == model.byte && cell.ref == model.ref);
      }
    }
    require(card && key && different_cards.insert(*card).second && serials.insert(key->serial).second);
    keys.push_back(key.value());
    require(keys.back() == Postponed{keys.back().serial, keys[0].term, keys[0].low, keys[0].high});
    is_in_order = is_in_order && card == element;
  }
  return keys;
}

bool KeySortFinder::exchanges(Memory& memory, const Sorting& sorting, const std::vector<Postponed>& keys,
                              Relation relation) {
  State state = memory.state;
  Memory trial(memory.context, state);
  const auto first_card = [&] {
    const std::span<const Cell> cells = trial.read(sorting.first, sorting.size);
    const auto cell = std::ranges::find_if(cells, &Cell::holds_card);
    require(cell != cells.end());
    return cell->card();
  };
  const std::uint16_t before = first_card();
  state.frames.clear();
  state.accesses.clear();
  trial_ = {sorting, state.objects, {keys[0].serial, keys[1].serial}, keys[0].term, relation};
  try {
    enter(trial, *sorting.function, sorting.arguments);
    require(run(trial, {limits::c_trial_steps}) == Stop::end);
  } catch (const Faulted&) {
    trial_.reset();
    require(false);
  } catch (...) {
    trial_.reset();
    throw;
  }
  trial_.reset();
  return first_card() != before;
}

// The comparison may keep nothing from one call to the next, and may not look at the other elements.
void KeySortFinder::note_access(Memory& memory, Address address, std::uint64_t size, bool is_write) {
  if (!trial_) return;
  const Sorting& sorting = trial_->sorting;
  const std::int64_t offset = std::int64_t{address.offset} - sorting.first.offset;
  const auto end = offset + static_cast<std::int64_t>(size);
  if (address.in_object_of(sorting.first) && end > 0 &&
      offset < std::int64_t{sorting.size} * memory.context.cards.count) {
    return require(offset >= 0 && end <= 2 * std::int64_t{sorting.size});
  }
  if (!is_write) return;
  const Object* object = memory.object_at(address);
  require(object != nullptr && (address.object >= trial_->objects.size() || !trial_->objects[address.object].object));
  // The members of a comparison lie in a frame of the library's, below those of the user's code.
  const std::vector<Frame>& frames = memory.state.frames;
  const auto users = std::ranges::find_if(frames, [](const Frame& frame) { return frame.function->is_users; });
  const bool is_compared = users != frames.end() && users->function->name.ends_with("operator()");
  require(!is_compared || (object->storage == Storage::stack && object->frame >= users - frames.begin()));
}

bool KeySortFinder::compares(Memory& memory, const Instruction& instruction, Value a, Value b) {
  const Operation operation = instruction.operation;
  // Where an element lies must make no difference.
  require((a.kind != Kind::pointer && b.kind != Kind::pointer) || !memory.state.frames.back().function->is_users);
  const Postponed* left = postponed_in(a.kind, a.ref);
  const Postponed* right = postponed_in(b.kind, b.ref);
  if (left == nullptr && right == nullptr) return false;
  const Terms& terms = memory.context.unit.terms;
  const auto answer = [&](Relation relation) {
    give_result(memory.state, Value::number((operation.relations & relation) != 0));
    return true;
  };
  require(left != nullptr && left->term == trial_->key && terms[left->term].operation.width == operation.operand_width);
  if (left->serial >= first_difference) {
    require(operation.op == Op::scompare && b.is_null());
    return answer(static_cast<Relation>(left->serial - first_difference));
  }
  require(right != nullptr && right->term == left->term && std::ranges::count(trial_->serials, left->serial) > 0 &&
          std::ranges::count(trial_->serials, right->serial) > 0);
  const Relation relation = left->serial == right->serial        ? equal
                            : left->serial == trial_->serials[0] ? trial_->relation
                                                                 : mirrored(trial_->relation);
  // A signed and an unsigned comparison would disagree about negative keys, and their difference could overflow.
  const bool is_real = terms[left->term].operation.gives_float();
  require(is_real == (operation.op == Op::fcompare));
  if (!is_real && !is_never_negative(terms, left->term, left->values())) {
    require(operation.is_comparison() && (operation.is_equality() || ordering_.value_or(operation.op) == operation.op));
    if (!operation.is_equality()) ordering_ = operation.op;
  }
  if (operation.is_comparison()) return answer(relation);
  require(operation.op == Op::sub);
  give_result(memory.state, value_of({first_difference + relation, left->term}, operation.width));
  return true;
}

}  // namespace shuffleproof::c
