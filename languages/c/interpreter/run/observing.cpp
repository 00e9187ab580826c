// What happens when the program needs a plain number or address, and has something else.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "languages/c/interpreter/run/observer.hpp"
#include "support/limits.hpp"

namespace shuffleproof::c {
namespace {

constexpr const char* declare_it =
    "if that is a fair generator, declare its function, as in --random 'myrand(k)=0..k-1'";

}  // namespace

void Memory::miss(Opaque opaque) {
  Unit& unit = context.unit;
  switch (opaque.reason) {
    case Unknown::dead:
      context.guesses->keep[opaque.source] = Keep::what_is_unset;
      throw WrongGuess();
    case Unknown::carried:
      context.guesses->keep[opaque.source] = Keep::newest_copies;
      throw WrongGuess();
    case Unknown::stale:
      context.guesses->keep[opaque.source] = Keep::everything;
      throw WrongGuess();
    case Unknown::card_value:
      throw CardsSeen();
    case Unknown::left_behind:
      context.lasting->words[opaque.source].is_needed = true;
      throw WrongGuess();
    case Unknown::given: {
      const std::string& name = unit.names[opaque.source];
      const bool is_variable = name.find(' ') == std::string::npos;
      throw ValueNeeded(
          is_variable ? problem(fmt::format("the value of '{}' matters here, and is not known", name),
                                fmt::format("give it with --set {}=VALUE, or add a main that makes the call", name))
                      : problem(fmt::format("this depends on {}", name),
                                "move the shuffle into a function that is given all that it needs"),
          name);
    }
    case Unknown::input:
      give_up("this depends on input, or on something else outside the file");
    case Unknown::seed: {
      const std::uint64_t devices = unit.seeds[opaque.source].sources >> Seed::first_device;
      if (devices == 0) give_up("this depends on the clock, as a home-made generator may", declare_it);
      if (unit.device_draws.insert(unit.device_calls[std::countr_zero(devices)].back()).second) throw WrongGuess();
      give_up("this depends on random bytes from the system", declare_it);
    }
    case Unknown::undefined:
      give_up("C leaves this undefined: a shift or a quotient is too large, or a float does not fit");
    case Unknown::postponed:
      throw DrawNeeded(opaque);
    case Unknown::address:
      break;
  }
  give_up("this depends on where objects lie in memory");
}

std::uint64_t Memory::settle(TermId term) {
  const auto known = std::ranges::find(state.settled, term, &SettledTerm::term);
  if (known != state.settled.end()) return known->bits;
  Split found = split(context.unit.terms, term, *state.domain);
  context.steps += found.steps;
  if (found.problem == Split::Problem::undefined) {
    give_up("for some values of the draw this is undefined, as when a float does not fit its integer");
  }
  if (found.problem == Split::Problem::too_many) {
    give_up(
        fmt::format("more than {} values of one draw must be told apart here, as when it is kept as a key or fed to "
                    "a home-made generator",
                    limits::c_draw_cases),
        fmt::format("let the library sort a list of cards with their keys; or {}", declare_it));
  }
  if (found.cases.size() > 1) throw Fork{term, std::move(found.cases)};
  state.note_settled({term, found.cases[0].bits});
  return found.cases[0].bits;
}

std::optional<std::uint64_t> Memory::evaluate_for(TermId term, std::uint32_t first_card,
                                                  std::uint32_t second_card) const {
  const Terms& terms = context.unit.terms;
  const CardBytes& cards = context.cards;
  // Pointers can be compared with each other and with null, and the number that stands for one serves for no more.
  const bool compares_whole = terms[term].operation.is_equality() && terms[term].size == 3;
  return terms.evaluate(term, [&](const Term& leaf) -> std::optional<std::uint64_t> {
    const Cell* cells = &cards.cells[(leaf.left == 0 ? first_card : second_card) * cards.size + leaf.right];
    std::uint64_t bits = 0;
    for (unsigned part = 0; part < leaf.operation.width / 8; ++part) {
      const bool is_pointer = cells[part].kind == Kind::pointer && compares_whole && leaf.operation.width == 64;
      if (cells[part].kind != Kind::number && !is_pointer) return std::nullopt;
      bits |= std::uint64_t{cells[part].byte} << (8 * part);
    }
    return cells[0].kind == Kind::pointer ? low_bits(bits, 32) | (cells[0].ref + std::uint64_t{1}) << 32 : bits;
  });
}

std::optional<std::uint32_t> Memory::odd_card(TermId test) const {
  const std::uint32_t count = context.cards.count;
  const auto value_for = [&](std::uint32_t card) { return evaluate_for(test, card, card); };
  const std::optional<std::uint64_t> usual = value_for(count < 3 || value_for(0) == value_for(1) ? 0 : 2);
  std::vector<std::uint32_t> others;
  for (std::uint32_t card = 0; card < count; ++card) {
    if (value_for(card) != usual) others.push_back(card);
  }
  return usual && others.size() == 1 ? std::optional(others[0]) : std::nullopt;
}

// A test such as `card != 0` or `card == other` has the same answer for any cards, and so does not look at them.
std::uint64_t Memory::value_for_any_cards(TermId of_cards) {
  std::vector<std::uint32_t> named;
  const TermId term = context.unit.terms.renamed(of_cards, [&](std::uint32_t card) {
    if (std::ranges::count(named, card) == 0) named.push_back(card);
    return static_cast<std::uint32_t>(std::ranges::find(named, card) - named.begin());
  });
  if (const auto known = context.cards.alike.find(term); known != context.cards.alike.end()) return known->second;
  std::vector<std::uint32_t> tagged(context.cards.count);
  std::iota(tagged.begin(), tagged.end(), 0);
  if (context.cards.seen) std::erase(tagged, *context.cards.seen);
  const bool has_pair = named.size() == 2;
  const std::optional<std::uint64_t> value =
      named.size() > 2 ? std::nullopt : evaluate_for(term, tagged[0], tagged.back());
  if (!value) throw CardsSeen();
  for (const std::uint32_t first : tagged) {
    for (const std::uint32_t second : std::span(tagged).first(has_pair ? tagged.size() : 1)) {
      if ((has_pair && first == second) || evaluate_for(term, first, second) == value) continue;
      const std::optional<std::uint64_t> answer =
          is_observed ? context.observer->value_of_cards(*this, of_cards) : std::nullopt;
      return answer ? *answer : throw CardsSeen{has_pair ? std::nullopt : odd_card(term)};
    }
  }
  const std::size_t count = tagged.size();
  context.steps += has_pair ? count * count : count;
  return context.cards.alike[term] = *value;
}

std::uint64_t Memory::resolve(Value value) {
  Terms& terms = context.unit.terms;
  switch (value.kind) {
    case Kind::number:
      context.made_up_values.insert(value.ref);
      if (!context.is_before_shuffle) context.made_up_values_in_shuffle.insert(value.ref);
      return value.bits;
    case Kind::unset:
      fail(FaultKind::never_set, "this uses a value that was never set", "give it one first");
    case Kind::card:
      return value_for_any_cards(terms.card(value.ref, value.bits, 8 * value.size));
    case Kind::term:
      return terms[value.ref].has_draw ? settle(value.ref) : value_for_any_cards(value.ref);
    case Kind::opaque:
      miss(Opaque::of(value.ref));
    case Kind::generator:
      give_up("this reads the inner state of a generator");
    case Kind::bundle:
      break;
    default:
      miss({Unknown::address});
  }
  const std::vector<Cell> cells = state.objects[value.ref].object->cells;
  std::uint64_t bits = 0;
  for (std::size_t index = 0; index < std::min(cells.size(), sizeof bits); ++index) {
    const Cell& cell = cells[index];
    if (cell.kind == Kind::pointer) miss({Unknown::address});
    const std::uint64_t byte =
        cell.kind == Kind::term ? resolve({0, cell.ref, Kind::term}) >> (8 * cell.part) : number(gather({&cell, 1}));
    bits |= low_bits(byte, 8) << (8 * index);
  }
  return bits;
}

Address Memory::refuse_as_address(Value value) {
  constexpr std::uint64_t page_size = 4096;
  if (value.kind == Kind::card) throw CardsSeen();
  if (number(value) >= page_size) give_up("this uses a number as a pointer");
  fail(FaultKind::out_of_bounds, "this follows a null pointer");
}

}  // namespace shuffleproof::c
