#include "languages/c/interpreter/reduce/index_lists.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "languages/c/interpreter/explore/deck.hpp"

namespace shuffleproof::c {
namespace {

// The numbers from 0 or 1 in order, at the start of an object.
struct IndexList {
  Address first;
  std::uint32_t size = 0;  // of each
};

bool counts_up(std::span<const Cell> cells, std::uint32_t size, std::uint32_t count) {
  if (cells.size() < std::size_t{size} * count || cells[0].byte > 1) return false;
  for (std::uint32_t at = 0; at < size * count; ++at) {
    const std::uint64_t number = cells[0].byte + at / size;
    if (cells[at].kind != Kind::number || cells[at].byte != static_cast<std::uint8_t>(number >> (8 * (at % size))))
      return false;
  }
  return true;
}

bool are_same(Cell one, Cell other) {
  return one.kind == other.kind && one.byte == other.byte && (one.kind == Kind::number || one.ref == other.ref);
}

}  // namespace

void IndexTagger::begin(Memory& memory, Deck& deck, const Until& until) {
  has_taken_card_ = false;
  const CardBytes& cards = memory.context.cards;
  std::vector<IndexList> lists;
  if (cards.count > 1 && deck.sequence().unused_fields.empty() && !deck.has_equal_cards() &&
      run(memory, until) == Stop::draw) {
    for_each_object(memory.state, [&](Address object) {
      for (const std::uint32_t size : {1, 2, 4, 8}) {
        if (counts_up(memory.cells_of(object), size, cards.count)) lists.push_back({object, size});
      }
    });
  }
  lists_ = lists.size();
  if (lists_tried_ >= lists_) throw Undecided("it has no list of indices");
  const IndexList list = lists[lists_ - 1 - lists_tried_];

  add_index_field(memory, deck, list.size, memory.cells_of(list.first)[0].byte);
  for (std::uint32_t card = 0; card < cards.count; ++card)
    tag_index(memory, list.first + std::int64_t{card} * list.size, card);
  // The deck must know that there are tags, even if no card is ever taken by one.
  memory.release(element_for(memory, 0).object);
}

void IndexTagger::add_index_field(Memory& memory, Deck& deck, std::uint32_t size, std::uint32_t origin) {
  deck_ = &deck;
  CardBytes& cards = memory.context.cards;
  std::vector<Cell> wider;
  for (std::uint32_t card = 0; card < cards.count; ++card) {
    const auto own = std::span(cards.cells).subspan(std::size_t{card} * cards.size, cards.size);
    wider.insert(wider.end(), own.begin(), own.end());
    wider.resize(wider.size() + size);
    spread(Value::number(origin + card), &wider[wider.size() - size], size);
  }
  cards.cells = std::move(wider);
  cards.index_offset = cards.size;
  cards.size += size;
}

void IndexTagger::tag_index(Memory& memory, Address place, std::uint32_t card) {
  const CardBytes& cards = memory.context.cards;
  std::uint32_t part = cards.index_offset;
  for (Cell& cell : memory.write(place, cards.size - cards.index_offset))
    cell = {Kind::card, 0, static_cast<std::uint16_t>(part++),
            card | std::uint32_t{memory.state.stamp} << Cell::stamp_shift};
}

Address IndexTagger::element_for(Memory& memory, Slot card) {
  const CardBytes& cards = memory.context.cards;
  Memory aside(memory.context, memory.state);
  const Address element = aside.allocate(cards.index_offset, Storage::heap, element_site_);
  aside.store_cells(element, std::span(cards.cells).subspan(std::size_t{card} * cards.size, cards.index_offset));
  deck_->tag(aside, element, card);
  return element;
}

// The pointer leads to a copy of the element, which stands for it only while neither is written or located.
bool IndexTagger::executes(Memory& memory, const Instruction& instruction, Value a, Value b) {
  if (instruction.opcode == Opcode::compute && (is_element(memory, a) || is_element(memory, b))) throw CardsSeen();
  // A pointer that a state has left out must be missed before the index is looked at.
  if (instruction.opcode == Opcode::offset && a.kind == Kind::opaque && Opaque::of(a.ref).is_guess())
    memory.miss(Opaque::of(a.ref));
  Terms& terms = memory.context.unit.terms;
  const CardBytes& cards = memory.context.cards;
  const bool is_by_card = b.kind == Kind::card || (b.kind == Kind::term && !terms[b.ref].has_draw);
  if (instruction.opcode != Opcode::offset || !is_by_card || a.kind != Kind::pointer ||
      instruction.size != cards.index_offset)
    return false;

  std::vector<std::uint32_t> named;
  const TermId index =
      terms.renamed(b.kind == Kind::term ? b.ref : terms.card(b.ref, b.bits, 8 * b.size), [&](std::uint32_t card) {
        named.push_back(card);
        return 0U;
      });
  if (named.empty() || std::ranges::count(named, named[0]) < std::ssize(named)) return false;
  const Address array = Address::of(a);
  for (std::uint32_t card = 0; card < cards.count; ++card) {
    const std::optional<std::uint64_t> bits = memory.evaluate_for(index, card, card);
    const std::int64_t position = sign_extended(bits.value_or(0), instruction.operation.operand_width);
    if (!bits || position < -INT16_MAX || position > INT16_MAX) return false;
    const Address place = array + position * cards.index_offset;
    if (memory.room_at(place) < cards.index_offset) return false;
    const std::span<const Cell> element = memory.read(place, cards.index_offset);
    for (std::uint32_t part = 0; part < element.size(); ++part) {
      const Opaque opaque = Opaque::of(element[part].ref);
      if (element[part].kind == Kind::opaque && opaque.is_guess()) memory.miss(opaque);
      if (!are_same(element[part], cards.cells[card * cards.size + part])) return false;
    }
  }
  memory.context.steps += cards.count;
  has_taken_card_ = true;
  if (memory.state.observed != array.object + std::uint64_t{1}) withdraw_elements(memory);
  memory.state.observed = array.object + std::uint64_t{1};
  give_result(memory.state, element_for(memory, static_cast<Slot>(named[0])).value());
  return true;
}

bool IndexTagger::is_element(Memory& memory, Value pointer) const {
  return pointer.kind == Kind::pointer && &memory.site_of(Address::of(pointer)) == &element_site_;
}

void IndexTagger::note_access(Memory& memory, Address address, std::uint64_t /*size*/, bool is_write) {
  if (!is_write) return;
  if (is_element(memory, address.value())) throw CardsSeen();
  if (memory.state.observed == address.object + std::uint64_t{1}) withdraw_elements(memory);
}

// Using one afterwards is a fault, which ends the attempt.
void IndexTagger::withdraw_elements(Memory& memory) {
  if (std::exchange(memory.state.observed, 0) == 0) return;
  for_each_object(memory.state, [&](Address object) {
    if (is_element(memory, object.value())) memory.release(object.object);
  });
}

}  // namespace shuffleproof::c
