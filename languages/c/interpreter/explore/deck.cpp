#include "languages/c/interpreter/explore/deck.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "languages/c/interpreter/run/observer.hpp"

namespace shuffleproof::c {
namespace {

// Fields that are not known would all look alike, and so pass for no part of a card.
void require_known(Memory& memory, Address field, std::uint32_t size) {
  for (const Cell cell : memory.read(field, size)) {
    const Opaque opaque = Opaque::of(cell.ref);
    const bool is_unknown = opaque.reason == Unknown::given || opaque.reason == Unknown::input;
    if (cell.kind == Kind::opaque && is_unknown) memory.miss(opaque);
  }
}

}  // namespace

Deck::Deck(const PreparedCall& call, const CardOrigin& origin, std::optional<std::int64_t> take)
    : sequence_(call.sequence(call.deck)),
      cards_(call.cards),
      card_size_(std::min(sequence_.card->size, origin.holder.value_or(sequence_).card->size)),
      take_(take),
      unused_fields_(call.record.unused_fields),
      place_{call.region ? call.record.from.line : call.function->line},
      home_(origin.home) {
  sequence_.length = origin.result_length;
  for (const Field& field : sequence_.fields()) parts_.push_back({field, field.size});
}

bool Deck::has_only_numbers() const {
  return std::ranges::all_of(parts_, [](const Part& part) { return part.field.type->form < Form::pointer; });
}

void Deck::learn_cards(Memory& memory, const std::vector<Address>& places, bool are_given) {
  are_given_ = are_given;
  const std::vector<Field> fields = sequence_.fields();
  CardBytes& bytes = memory.context.cards = {static_cast<std::uint32_t>(places.size()), card_size_};
  if (bytes.size > UINT16_MAX) memory.give_up(fmt::format("a card takes more than {} bytes", UINT16_MAX));
  memory.context.overwritten_at.assign(places.size(), {});
  std::vector<CardValue> whole;
  for (const Address place : places) {
    whole.push_back(value_of_card(memory, place, fields));
    for (const Cell cell : memory.read(place, bytes.size)) bytes.cells.push_back(cell);
    for (const Field& field : fields) require_known(memory, place + field.offset, field.size);
  }

  std::vector<std::size_t> telling;
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const auto differs = [&](const CardValue& value) { return value[index] != whole[0][index]; };
    const bool shares = counts_owners(*fields[index].type) && !telling.empty() && telling.back() + 1 == index;
    const bool tells = shares || (places.size() == 1 ? !whole[0][index].empty() : std::ranges::any_of(whole, differs));
    if (tells && std::ranges::count(unused_fields_, fields[index].name) == 0) telling.push_back(index);
  }
  parts_.clear();
  values_.clear();
  card_of_.clear();
  values_.resize(places.size());
  for (const std::size_t index : telling) {
    Part part{fields[index], fields[index].size};
    const auto is_text = [&](const CardValue& value) {
      return value[index].starts_with('"') && value[index].size() <= part.field.size;
    };
    if (part.field.type->form == Form::array && std::ranges::all_of(whole, is_text)) {
      part.tagged_size = 0;
      for (const CardValue& value : whole)
        part.tagged_size = std::max<std::uint32_t>(part.tagged_size, value[index].size());
      bytes.texts[part.field.offset] = part.tagged_size;
    }
    parts_.push_back(part);
    for (std::size_t card = 0; card < places.size(); ++card) values_[card].push_back(whole[card][index]);
  }
  for (std::uint32_t card = 0; card < places.size(); ++card) card_of_.try_emplace(values_[card], card);
}

void Deck::tag(Memory& memory, Address place, std::uint32_t card) {
  has_tags_ = true;
  // What is no part of the card must not tell one from another either.
  for (Cell& cell : memory.write(place, card_size_)) {
    if (cell.kind == Kind::unset && sequence_.card->form == Form::record) cell.kind = Kind::number;
  }
  for (const Part& part : parts_) {
    const Kind kind = part.field.type->form == Form::string ? Kind::text_card : Kind::card;
    const std::span<Cell> cells = memory.write(place + part.field.offset, part.field.size);
    for (std::uint32_t at = 0; at < cells.size(); ++at) {
      const Cell tagged{kind, 0, static_cast<std::uint16_t>(part.field.offset + at),
                        card | std::uint32_t{memory.state.stamp} << Cell::stamp_shift};
      cells[at] = at < part.tagged_size ? tagged : Cell{Kind::number};
    }
  }
}

// Memory that is to be returned is not the deck until then, and is known by the call that allocates it.
std::vector<Address> Deck::nursery(Memory& memory) const {
  std::vector<Address> places = cards_of(memory, sequence_);
  for (ObjectId id = 0; id < memory.state.objects.size() && places.empty(); ++id) {
    const ObjectSlot& slot = memory.state.objects[id];
    if (!slot.object || slot.object->site != home_ || sequence_.holder == Holder::chain) continue;
    for (std::size_t at = 0; at + sequence_.card->size <= slot.object->cells.size(); at += sequence_.card->size) {
      places.push_back(Address{.object = id, .generation = slot.generation} + at);
    }
  }
  return places;
}

bool Deck::is_plain(Memory& memory, Address place, bool may_be_blank) const {
  return std::ranges::all_of(parts_, [&](const Part& part) {
    return std::ranges::all_of(memory.read(place + part.field.offset, part.field.size), [&](Cell cell) {
      return (cell.kind == Kind::number && (may_be_blank || cell.part != Cell::blank)) ||
             (cell.kind == Kind::term && memory.context.unit.terms[cell.ref].has_draw);
    });
  });
}

void Deck::tag_newborn(Memory& memory, bool is_end) {
  std::vector<bool>& unborn = memory.state.unborn;
  if (std::ranges::count(unborn, true) == 0 || (memory.context.cards.seen && !is_end)) return;
  std::map<std::uint32_t, std::vector<Address>> places_of;
  std::vector<Address> fresh = nursery(memory);
  if (Observer* observer = memory.context.observer) observer->keep_fresh(memory, fresh, card_size_);
  for (const Address place : fresh) {
    const auto card = is_plain(memory, place, is_end) ? card_of_.find(value_at(memory, place)) : card_of_.end();
    if (card != card_of_.end() && unborn[card->second]) places_of[card->second].push_back(place);
  }
  for (const auto& [card, places] : places_of) {
    if (places.size() > 1) continue;
    tag(memory, places[0], card);
    unborn[card] = false;
  }
}

std::optional<std::uint32_t> Deck::tag_on(Memory& memory, Address place, const Part& part) const {
  const std::span<const Cell> cells = memory.read(place + part.field.offset, part.tagged_size);
  for (std::uint32_t at = 0; at < cells.size(); ++at) {
    if (!cells[at].holds_card() || cells[at].card() != cells[0].card() || cells[at].part != part.field.offset + at)
      return std::nullopt;
  }
  return cells[0].card();
}

std::optional<std::uint32_t> Deck::tag_on(Memory& memory, Address place) const {
  if (parts_.empty()) return std::nullopt;
  const std::optional<std::uint32_t> card = tag_on(memory, place, parts_[0]);
  const auto agrees = [&](const Part& part) { return tag_on(memory, place, part) == card; };
  return std::all_of(parts_.begin() + 1, parts_.end(), agrees) ? card : std::nullopt;
}

CardValue Deck::value_at(Memory& memory, Address place) const {
  CardValue value;
  for (const Part& part : parts_) {
    const std::optional<std::uint32_t> card = tag_on(memory, place, part);
    value.push_back(card ? values_[*card][value.size()] : value_of_field(memory, place, part.field));
  }
  return value;
}

std::vector<Address> Deck::result_places(Memory& memory) const {
  std::vector<Address> places = cards_of(memory, sequence_);
  const auto taken = static_cast<std::ptrdiff_t>(std::abs(take_.value_or(0)));
  if (!take_ && places.size() == sequence_.length) return places;
  if (!take_ || taken > std::ssize(places)) {
    throw Faulted{{FaultKind::card_lost, place_,
                   fmt::format("'{}' ends with {} cards in place of {}", sequence_.name, places.size(),
                               take_ ? taken : std::ptrdiff_t{sequence_.length}),
                   "check that each card is placed once"}};
  }
  const auto begin = *take_ > 0 ? places.begin() : places.end() - taken;
  return {begin, begin + taken};
}

std::vector<Slot> Deck::order(Memory& memory, bool is_one_run) const {
  const std::vector<Address> places = result_places(memory);
  std::vector<Slot> order;
  std::vector<bool> is_seen(values_.size());
  const auto add = [&](std::optional<std::uint32_t> card) {
    if (!card || is_seen[*card]) return;
    is_seen[*card] = true;
    order.push_back(*card);
  };
  for (const Address place : places) add(tag_on(memory, place));
  if (order.size() == places.size()) return order;

  // This state stands for every order of its cards, but it is also one real run. If the values of that run are a
  // deck, it is by luck or by computing with them, and they cannot go unseen.
  std::vector<CardValue> found;
  found.reserve(places.size());
  for (const Address place : places) found.push_back(value_at(memory, place));
  const std::multiset<CardValue> present(found.begin(), found.end());
  if (!std::ranges::includes(std::multiset(values_.begin(), values_.end()), present)) refuse(memory, found);
  const bool lacks_one_tag = has_tags_ && order.size() + 1 == values_.size();
  if (lacks_one_tag) {
    const auto plain = static_cast<std::uint32_t>(std::ranges::find(is_seen, false) - is_seen.begin());
    if (!is_one_run) throw CardsSeen{plain};
    // The run then holds only for this very card, and not for whichever was chosen in some turn.
    memory.state.touched.push_back({shuffleproof::Access::Kind::names_card, plain});
  }
  if ((has_tags_ && !lacks_one_tag) || has_equal_cards()) throw CardsSeen();
  order.clear();
  for (const CardValue& value : found) order.push_back(card_of_.at(value));
  return order;
}

std::size_t Deck::place_of(Memory& memory, std::uint32_t card) const {
  const std::vector<Address> places = cards_of(memory, sequence_);
  const auto holds_it = [&](Address place) {
    return is_plain(memory, place, true) && value_at(memory, place) == values_[card];
  };
  const auto found = std::ranges::find_if(places, holds_it);
  return found == places.end() ? cards_ - 1 : std::min<std::size_t>(found - places.begin(), cards_ - 1);
}

bool Deck::lacks(Memory& memory, std::uint32_t card) const {
  const auto holds_it = [&](Address place) { return value_at(memory, place) == values_[card]; };
  return are_given_ &&
         std::ranges::count_if(cards_of(memory, sequence_), holds_it) < std::ranges::count(values_, values_[card]);
}

Fault Deck::loss_of(const Context& context, std::uint32_t card) const {
  if (context.overwritten_at[card].line == 0) {
    return {FaultKind::card_lost, place_, fmt::format("a card is missing from '{}' at the end", sequence_.name),
            "check that each card is placed once, and whole"};
  }
  return {FaultKind::card_lost, context.overwritten_at[card], "a card is overwritten here and lost",
          "check that the card in this place has been saved, and that whole cards are copied (a swap by XOR or by sums "
          "loses a card that is swapped with itself)"};
}

void Deck::refuse(Memory& memory, const std::vector<CardValue>& found) const {
  for (std::size_t position = 0; position < found.size() && has_cards(); ++position) {
    if (std::ranges::count(found[position], "") == std::ssize(found[position])) {
      throw Faulted{
          {FaultKind::never_set, place_,
           fmt::format("position {} of '{}' is never given a card", position + sequence_.first, sequence_.name)}};
    }
  }
  if (are_given_ && !is_sample()) {
    std::uint32_t card = 0;
    while (std::ranges::count(found, values_[card]) >= std::ranges::count(values_, values_[card])) ++card;
    throw Faulted{loss_of(memory.context, card)};
  }
  const bool are_cards = std::ranges::all_of(found, [&](const CardValue& value) { return card_of_.contains(value); });
  if (!are_cards && !are_given_) {
    throw Undecided({memory.context.unit.source.name, place_,
                     fmt::format("'{}' does not always end with the same cards, so this is no shuffle", sequence_.name),
                     "if it picks a sample, give the number of cards with -n, and --goal set or --goal order"});
  }
  throw Faulted{
      {FaultKind::card_lost, place_,
       fmt::format("'{}' ends with {}", sequence_.name, are_cards ? "a card repeated" : "a value that is no card"),
       "check that each card is placed once, and whole"}};
}

}  // namespace shuffleproof::c
