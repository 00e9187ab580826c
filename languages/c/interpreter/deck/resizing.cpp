// Sets up a plan's call on another number of cards.
#include <fmt/core.h>

#include <algorithm>

#include "languages/c/interpreter/deck/plan.hpp"
#include "languages/c/interpreter/deck/staging.hpp"
#include "support/errors.hpp"

namespace shuffleproof::c {
namespace {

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

std::optional<std::string> why_not(const Plan& plan, std::uint32_t cards) {
  const Size& size = plan.size;
  const Sequence& deck = plan.cards();
  if (size.doubt && (size.own ? size.own == cards : cards < size.least)) return size.doubt;
  if (cards < size.least && size.rule == SizeRule::bare) {
    return fmt::format(
        "the code takes no count and seems to fix its deck at {} cards, so it cannot be called on {}; leave out -n, or "
        "declare the size, as in '{}[{}]'",
        size.own.value_or(deck.length), cards, deck.name, cards);
  }
  if (cards < size.least) {
    return fmt::format(
        "the code fixes its deck at {0} cards, whatever the size of '{1}', so it cannot be called on {2}; "
        "use that size in the code, or give the deck's true size with -n",
        size.least, deck.name, cards);
  }
  if (cards != deck.length && size.rule == SizeRule::fixed) {
    return fmt::format(
        "the code fixes its deck at {} cards, so it cannot be called on {}; leave out -n, or change the "
        "size in the code (-D sets a macro)",
        deck.length, cards);
  }
  return std::nullopt;
}

}  // namespace

SizedSetting setting_for(Unit& unit, const Plan& plan, std::uint32_t cards) {
  SizedSetting sized{plan.setting, plan.has_made_up_cards};
  const Sequence& deck = plan.cards();
  const auto refuse = [&](const std::string& cause) {
    throw Undecided(fmt::format("{}: {}", unit.source.name, cause));
  };
  if (const std::optional<std::string> cause = why_not(plan, cards)) refuse(*cause);
  if (cards == deck.length && plan.size.rule != SizeRule::bare) return sized;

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
                                sequence.exists_at_entry();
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
