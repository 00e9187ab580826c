// The part of CallSetup that judges how a call has ended.
#include <fmt/core.h>

#include <algorithm>

#include "languages/scripted/call/call_setup.hpp"

namespace shuffleproof::scripted {

void CallSetup::doubt(const Faulted& faulted, const Interpreter& interpreter) const {
  const auto leave_open = [&](const std::string& why, const std::string& remedy) {
    throw Stuck({loaded_.unit.program.files[0].name, faulted.fault.place,
                 fmt::format("{}, but {}", faulted.fault.cause, why), remedy});
  };
  constexpr const char* lay_out = "let the file lay out its deck and call the shuffle";
  if (faulted.fault.kind == FaultKind::seeding || !cards_.are_made_up) return;
  if (faulted.is_thrown && !interpreter.world.has_drawn && !has_own_size_)
    leave_open("that may be for the deck that was made up", "give a size that it takes with -n");
  if (faulted.list && *faulted.list < older_objects_ && *faulted.list != changing_[0])
    leave_open("that list may be short only because the deck was made up", lay_out);
  if (faulted.fault.kind != FaultKind::card_lost && interpreter.has_looked_at_cards)
    leave_open("the code looks at cards that were made up", lay_out);
}

Slot CallSetup::card_in(Interpreter& interpreter, Value item, std::size_t place) const {
  if (item.is_fixed_card() || (item.is(Kind::index) && item.bits != first_number_))
    throw Misguess(Misguess::About::card_values);
  if (item.is_tag()) return static_cast<Slot>(item.ref);
  const auto lose = [&](const std::string& what) {
    throw Faulted({FaultKind::card_lost, function().place,
                   fmt::format("place {} of the result holds {}, not a card", place, what),
                   "keep each index in range, and fill every place"});
  };
  item = interpreter.current(item);
  if (item.is_nothing()) lose(interpreter.as_text(item).value_or("nothing"));
  if (item.is(Kind::unknown)) interpreter.need(item);
  item = interpreter.settled(item);
  const auto found = std::ranges::find_if(cards_.values, [&](Value value) { return value.matches(item); });
  if (found != cards_.values.end()) {
    if (!interpreter.cards.are_seen) throw Misguess(Misguess::About::card_values);
    return static_cast<Slot>(found - cards_.values.begin());
  }
  const bool may_come_from_made_up = cards_.are_made_up && interpreter.has_looked_at_cards && item.bits != 0;
  if (item.is(Kind::integer) && !may_come_from_made_up) lose(std::to_string(item.bits));
  refuse(fmt::format("place {} of the result holds something that may be no card, or a copy of one", place),
         "move the cards themselves");
}

std::vector<Slot> CallSetup::result(Interpreter& interpreter) const {
  const auto lose = [&](const std::string& cause) {
    throw Faulted({FaultKind::card_lost, function().place, cause, "move each card, and neither copy nor drop one"});
  };
  Value deck = interpreter.current(value_at(interpreter, record_.deck));
  if (deck.is(Kind::unknown)) interpreter.need(deck);
  const bool is_letter = deck.is(Kind::card) && cards_.are_letters;
  if (!is_letter && !interpreter.has_shape(deck, Shape::list))
    refuse(fmt::format("on some path '{}' holds no deck at the end", record_.deck), "name the deck with --deck");
  std::span<Value> items = is_letter ? std::span<Value>(&deck, 1) : std::span<Value>(interpreter.items_of(deck));
  const std::size_t count = cards_.values.size();
  const ShuffleOptions& options = loaded_.options;
  const auto taken = static_cast<std::size_t>(std::abs(options.take.value_or(0)));
  const std::size_t size = items.size();
  if (size < taken) lose(fmt::format("the result has {} places, and {} are taken", size, taken));
  if (options.take) items = *options.take > 0 ? items.first(taken) : items.last(taken);
  std::vector<Slot> order;
  std::vector<bool> is_there(count);
  for (Value& item : items) {
    const Slot card = order.emplace_back(card_in(interpreter, interpreter.read(item), &item - items.data()));
    if (is_there[card]) lose("a card is in the result twice");
    is_there[card] = true;
  }
  const bool may_be_sample = options.take || options.goal == Goal::set || options.goal == Goal::order;
  if (size == count || (may_be_sample && size > 0)) return order;
  if (record_.deck == record_.source && !subject_.from)
    lose(fmt::format("the deck ends with {} of its {} cards", size, count));
  refuse(fmt::format(
             "the result has {} of the {} cards: either cards are lost, which is a fault, or it is meant as a sample",
             size, count),
         "for a sample, give --goal set or --goal order");
}

}  // namespace shuffleproof::scripted
