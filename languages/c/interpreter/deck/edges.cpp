// Finds the slips of one place by which a card is left out of a shuffle, or something else is taken for a card.
#include <fmt/core.h>

#include <algorithm>

#include "languages/c/interpreter/deck/callers.hpp"
#include "languages/c/interpreter/deck/survey.hpp"

namespace shuffleproof::c {
namespace {

// Whether the element in front of the one that is passed looks like one more card.
bool starts_late(Unit& unit, const Plan& plan, const Row& row) {
  const Sequence& deck = plan.sized();
  if (!row.start || deck.first > 0) return false;
  Context context(unit);
  State state = plan.setting.state;
  Memory memory(context, state);
  const Address previous = *row.start + -std::int64_t{deck.card->size};
  if (memory.room_at(previous) == 0 || is_blank(memory, previous, deck.fields())) return false;
  return !is_end_mark(print_of(memory, previous, deck.fields())) || is_pack_size(deck.length + 1);
}

std::size_t cards_behind(const Sequence& deck, const Row& row) {
  const std::vector<Print> given = cards_in(row, deck);
  const bool are_different = count_different(given) == given.size();
  const auto is_card = [&](std::size_t element) {
    const Print& print = row.prints[element];
    // To take a card out, others are moved up, and the last stays behind as a copy.
    if (are_different && std::ranges::count(given, print) > 0) return false;
    const bool ends_pack = element + 1 == row.size() && is_pack_size(row.size());
    return !row.blank[element] && (ends_pack || (!is_end_mark(print) && std::ranges::count(row.prints, print) == 1));
  };
  const std::size_t end = deck.first + deck.length;
  std::size_t cards = 0;
  while (!deck.is_text && end + cards < row.size() && is_card(end + cards)) ++cards;
  return cards;
}

// What has been taken from the back of a vector stays in its memory. A vector is its start, its end and its room's end.
bool is_whole_vector(Unit& unit, const Plan& plan, Address start) {
  Context context(unit);
  State state = plan.setting.state;
  Memory memory(context, state);
  const Address end = start + std::int64_t{plan.sized().length} * plan.sized().card->size;
  const auto offset_at = [&](Address place) -> std::optional<std::int64_t> {
    if (memory.read(place, 1)[0].kind != Kind::pointer) return std::nullopt;
    const Address target = Address::of(memory.load(place, pointer_size));
    return target.in_object_of(start) ? std::optional<std::int64_t>(target.offset) : std::nullopt;
  };
  const auto holds_it = [&](Address place) {
    constexpr std::int64_t step = pointer_size;
    for (; memory.room_at(place) >= 3 * step; place = place + step) {
      if (offset_at(place) == start.offset && offset_at(place + step) == end.offset && offset_at(place + 2 * step))
        return true;
    }
    return false;
  };
  for (ObjectId id = 0; id < state.objects.size(); ++id) {
    if (holds_it({.object = id, .generation = state.objects[id].generation})) return true;
  }
  for (ObjectId index = 0; index < state.globals.size(); ++index) {
    if (state.globals[index] && holds_it({first_global + index})) return true;
  }
  return false;
}

bool ends_with_terminator(const Sequence& deck, const Row& row) {
  const std::vector<Print> cards = cards_in(row, deck);
  const auto is_letter = [](const Print& card) { return card[0] >= "# "; };
  return deck.card->form == Form::character && cards.size() > 2 && is_filled_with(cards.back(), 0) &&
         std::all_of(cards.begin(), cards.end() - 1, is_letter);
}

// A caller may give a wrong count, such as the last index. With --function, only what it gives is the deck.
void mind_the_count(Unit& unit, Plan& plan, const Row& row) {
  const Sequence& given = plan.sized();
  if (!plan.callers || !unit.source.options.function.empty() || is_pack_size(given.length)) return;
  Sequence& deck = plan.setting.sequences[plan.deck];
  const bool is_passed = given.end || given.counts[0].is_parameter();
  const bool can_be_corrected = plan.source == plan.deck && !deck.end;
  const std::size_t left_out = cards_behind(given, row);
  const std::string remedy =
      fmt::format("--function {} judges the function on the cards that it is given", plan.function->name);
  const auto correct = [&](int cards, std::string_view slip) {
    plan.warnings.insert(fmt::format("the count '{}' {}; {}", deck.counts[0].name, slip, remedy));
    deck.length += cards;
    for (Neighbour& count : deck.counts) count.excess -= cards;
  };
  if (can_be_corrected && ends_with_terminator(deck, row)) {
    deck.is_text = true;
    correct(-1, "takes in the 0 that ends the string");
    return;
  }
  const bool is_late = is_passed && left_out == 0 && starts_late(unit, plan, row);
  if (!row.start || (!is_late && left_out != 1 && !(is_passed && left_out > 0))) return;
  if (is_whole_vector(unit, plan, *row.start)) return;
  // Cards that have been burnt or dealt are left out on purpose, and are not used again.
  const std::int64_t neighbour = is_late ? -1 : std::int64_t{given.first} + given.length;
  const bool is_in_play = is_read_after(unit, plan, *plan.callers, *row.start + neighbour * given.card->size);
  const bool is_meant = is_late || has_count_shrunk(unit, plan, *plan.callers);
  const std::string part = fmt::format("the shuffle is given only {} of the cards", given.length);
  if (is_meant && !is_in_play) {
    plan.warnings.insert(part + ", and the program was not seen to use the others after it");
  } else if (!is_meant && is_in_play && can_be_corrected && is_passed && left_out == 1) {
    correct(1, "leaves out the last card");
  } else {
    plan.size.doubt = fmt::format("{}; {}", part, remedy);
  }
}

// The zero with which a global array starts out may be a card, or the unused place of a deck that is counted from 1.
void mind_the_first_place(Plan& plan, const Trial& trial) {
  Sequence& deck = plan.setting.sequences[plan.deck];
  const Row& row = trial.before[plan.deck];
  if (deck.first > 0 || deck.length < 3 || !row.blank[0] || row.blank[1] || is_pack_size(deck.length)) return;
  const bool has_last_index = !deck.counts.empty() && deck.counts[0].excess < 0;
  if (deck.length < row.size() && !row.blank[deck.length] && trial.has_changed(plan.deck, deck.length)) {
    deck.first = 1;
  } else if (has_last_index || is_pack_size(deck.length - 1)) {
    deck.first = 1;
    --deck.length;
    for (Neighbour& count : deck.counts) ++count.excess;
  }
}

}  // namespace

void mind_the_edges(Unit& unit, Plan& plan, const Trial& trial) {
  const Sequence& given = plan.sized();
  const Row& row = trial.before[plan.source.value_or(plan.deck)];
  if (!given.is_contiguous() || row.size() < given.length) return;
  if (plan.source == plan.deck || plan.is_main()) mind_the_first_place(plan, trial);
  if (plan.source && (given.end || !given.counts.empty())) mind_the_count(unit, plan, row);
  const bool has_empty_place = (given.first > 0 || given.counts.empty()) && !given.is_text && !given.end;
  if (has_empty_place && given.length + std::size_t{1} == row.size() && is_pack_size(row.size())) {
    plan.size.doubt = fmt::format("the {} of the {} places of '{}' is never given a card; check the loop that fills it",
                                  given.first > 0 ? "first" : "last", row.size(), given.name);
  }
}

}  // namespace shuffleproof::c
