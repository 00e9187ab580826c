#include "languages/c/interpreter/reduce/drawn_indices.hpp"

#include <algorithm>
#include <set>

#include "languages/c/interpreter/call/trial.hpp"
#include "languages/c/interpreter/explore/deck.hpp"

namespace shuffleproof::c {
namespace {

// If the object starts with so many indices, and they are out of order: the least of them.
std::optional<std::uint32_t> origin_of_list(Memory& memory, Address object, std::uint32_t size, std::uint32_t count) {
  const std::span<const Cell> cells = memory.cells_of(object);
  if (cells.size() < std::size_t{size} * count) return std::nullopt;
  std::vector<std::uint64_t> numbers;
  for (std::size_t index = 0; index < count; ++index) {
    const std::span<const Cell> word = cells.subspan(index * size, size);
    if (std::ranges::count(word, Kind::number, &Cell::kind) < size || memory.gather(word).bits > count)
      return std::nullopt;
    numbers.push_back(memory.gather(word).bits);
  }
  const std::set<std::uint64_t> all(numbers.begin(), numbers.end());
  const bool fits = all.size() == count && *all.rbegin() - *all.begin() + 1 == count;
  return fits && !std::ranges::is_sorted(numbers) ? std::optional(*all.begin()) : std::nullopt;
}

}  // namespace

std::optional<DrawnList> drawn_list_of(Unit& unit, const PreparedCall& call) try {
  Context context(unit);
  State state = start_trials(unit, call).at_first_draw;
  State after_last_draw;
  Memory memory(context, state);
  TrialDraws draws(1);
  const std::uint64_t most_steps = limits::c_long_trial_steps + trial_steps(call.cards);
  while (state.draw && context.steps < most_steps) {
    answer_draw(memory, draws.next(*state.draw));
    after_last_draw = state;
    run(memory, call.until(most_steps));
  }
  // With no more draws than cards, it has not drawn again.
  if (state.draw || draws.count() <= call.cards) return std::nullopt;
  Memory at_end(context, after_last_draw);
  const std::vector<Address> deck = cards_of(at_end, call.sequence(call.deck));
  std::optional<DrawnList> found;
  while (!found && context.steps < most_steps && run(at_end, call.until(0)) == Stop::step_limit) {
    for_each_object(after_last_draw, [&](Address object) {
      for (const std::uint32_t size : {1, 2, 4, 8}) {
        if (found || (!deck.empty() && deck[0].in_object_of(object))) return;
        if (const std::optional<std::uint32_t> origin = origin_of_list(at_end, object, size, call.cards))
          found = {&at_end.site_of(object), size, *origin};
      }
    });
  }
  return found;
} catch (const Faulted&) {
  return std::nullopt;
}

void DrawnIndexTagger::begin(Memory& memory, Deck& deck, const Until& /*until*/) {
  if (!deck.has_cards() || !deck.sequence().unused_fields.empty()) throw Undecided("its cards cannot have indices");
  add_index_field(memory, deck, list_.size, list_.origin);
}

void DrawnIndexTagger::before_snapshot(Memory& memory) {
  IndexTagger::before_snapshot(memory);
  std::vector<Address> places;
  std::vector<bool> has_tag(memory.context.cards.count);
  for_each_object(memory.state, [&](Address object) {
    const std::span<const Cell> cells = memory.cells_of(object);
    for (std::size_t at = 0; &memory.site_of(object) == list_.site && at + list_.size <= cells.size();
         at += list_.size) {
      if (cells[at].holds_card()) has_tag[cells[at].card()] = true;
      if (cells[at].kind == Kind::number ||
          (cells[at].kind == Kind::term && memory.context.unit.terms[cells[at].ref].has_draw))
        places.push_back(object + at);
    }
  });
  memory.context.observer->keep_fresh(memory, places, list_.size);
  if (places.size() != 1) return;
  const std::uint64_t card = memory.load_number(places[0], list_.size) - list_.origin;
  if (card < has_tag.size() && !has_tag[card]) tag_index(memory, places[0], card);
}

}  // namespace shuffleproof::c
